import type { ClientOptions, ClientReason, ClientVerdict } from '../model/clients.js';
import type { Evidence } from '../model/evidence.js';
import { type Finding, SEVERITIES, type Severity } from '../model/finding.js';
import { counted } from '../model/phrases.js';
import type { Hit, RuleInfo } from '../rules/rule.js';
import { caveatsOf, gapsOf } from './coverage.js';
import type { ClientHit, ClientRule, Profile } from './profile.js';
import { PROFILES } from './profiles/index.js';
import { hitsOf, type View, viewsOf } from './view.js';

type FindingOf = (rule: RuleInfo, hit: Hit) => Finding;
type Options = ClientOptions & { ignore: readonly string[] };

/** A harmless habit is usually on every tool, and would swell the report of a large server many times over. */
const MOST_INFOS_OF_A_RULE = 25;

const rank = (severity: Severity) => SEVERITIES.indexOf(severity);

/** Such an error, as for a login or a refused connection, kept us from testing and says nothing about a client. */
const blamesNobody = ({ check }: Finding) => check === null;

export function severityOf(rule: ClientRule, { severity = rule.severity }: ClientHit): Severity {
  return rank(severity) > rank(rule.severity) ? severity : rule.severity;
}

function reasonsOf(rule: ClientRule, view: View, findingOf: FindingOf): ClientReason[] {
  const { effect, grade, seen } = rule;
  const reasons = new Map<string, ClientReason>();
  const add = (hit: ClientHit, severity: Severity) => {
    const finding = findingOf(rule, { ...hit, severity });
    reasons.set(finding.fingerprint, { ...finding, effect, grade, seen, suggestion: hit.suggest?.() ?? null });
  };
  let infos = 0;
  for (const hit of hitsOf(view, rule.condition)) {
    const severity = severityOf(rule, hit);
    if (severity !== 'info' || ++infos <= MOST_INFOS_OF_A_RULE) add(hit, severity);
  }
  if (infos > MOST_INFOS_OF_A_RULE) {
    add({ message: `The same holds in ${counted(infos - MOST_INFOS_OF_A_RULE, 'more place')}` }, 'info');
  }
  return [...reasons.values()];
}

function rulesAskedFor({ id, rules }: Profile, { clients, ignore }: Options): ClientRule[] {
  return rules.filter((rule) => !ignore.includes(rule.id) && (!rule.mode || clients.includes(`${id}:${rule.mode}`)));
}

function statusOf(worst: Severity | undefined, isIncomplete: boolean): ClientVerdict['status'] {
  if (worst === 'error') return 'fail';
  if (isIncomplete) return 'untested';
  return worst === 'warn' ? 'warn' : 'pass';
}

/** A verdict for every profile, by its id. Nothing in it is masked yet. */
export function judgeClients(
  evidence: Evidence,
  general: { findings: Finding[]; isUntested: boolean },
  options: Options,
  findingOf: FindingOf,
): Record<string, ClientVerdict> {
  const viewFor = viewsOf(evidence, options.serverName);
  const errors = general.findings.filter(({ severity }) => severity === 'error');
  const obstacle = errors.find(blamesNobody);
  const inherited = errors
    .filter((error) => !blamesNobody(error))
    .map((finding): ClientReason => ({ ...finding, effect: null, grade: null, seen: null, suggestion: null }));

  function verdictOn(profile: Profile): ClientVerdict {
    const view = viewFor(profile);
    const gaps = [...gapsOf(profile, view, general.isUntested)];
    if (obstacle && gaps.length === 0) gaps.push(`What lies behind ${obstacle.rule} was not checked.`);
    const own = rulesAskedFor(profile, options).flatMap((rule) => {
      try {
        return reasonsOf(rule, view, findingOf);
      } catch {
        gaps.push(`${rule.id} could not be checked, which is a fault in mcproof.`);
        return [];
      }
    });
    const reasons = [...own, ...inherited].sort((a, b) => rank(a.severity) - rank(b.severity));
    const status = statusOf(reasons[0]?.severity, gaps.length > 0);
    return { title: profile.title, status, reasons, notes: [...gaps, ...caveatsOf(profile, view)] };
  }

  return Object.fromEntries(PROFILES.map((profile) => [profile.id, verdictOn(profile)]));
}
