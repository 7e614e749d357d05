import { createHash } from 'node:crypto';
import type { CeilingId } from '../model/checks.js';
import { type Finding, SEVERITIES } from '../model/finding.js';
import { clip } from '../model/phrases.js';
import type { WaivedFinding, Waiver } from '../model/waiver.js';
import { SERVER } from '../rules/faults.js';
import type { Hit, Rule, RuleInfo } from '../rules/rule.js';
import { sift } from './waivers.js';

const NAME_LENGTH = 200;

export interface Judgement {
  /** Worst first, and not yet masked. */
  findings: Finding[];
  ceilings: Set<CeilingId>;
  waived: WaivedFinding[];
  expired: Waiver[];
  ignored: string[];
  /** Rules that threw, which is a fault of ours. */
  broken: { rule: RuleInfo; error: unknown }[];
}

export function findingOf(rule: RuleInfo, hit: Hit): Finding {
  const subject = hit.subject ?? SERVER;
  // Figures such as times vary from run to run.
  const identity = JSON.stringify([rule.id, subject, hit.message.replace(/[\d.,]+ m?s\b/g, ''), hit.variant]);
  return {
    rule: rule.id,
    severity: hit.severity ?? rule.severity,
    check: hit.check === undefined ? rule.check : hit.check,
    subject,
    message: subject.name === null ? hit.message : `${clip(subject.name, NAME_LENGTH)} ${hit.message}`,
    fix: hit.fix ?? rule.fix,
    evidence: hit.evidence ?? null,
    seenIn: hit.seenIn ?? null,
    arguments: hit.arguments ?? null,
    source: rule.source,
    reproduce: null,
    fingerprint: createHash('sha256').update(identity).digest('hex').slice(0, 16),
  };
}

export function judge<Input>(
  evidence: Input,
  rules: readonly Rule<Input>[],
  ignore: readonly string[],
  waivers: readonly Waiver[] = [],
): Judgement {
  const found = new Map<string, { finding: Finding; ceiling: CeilingId }>();
  const [ignored, broken]: [string[], Judgement['broken']] = [[], []];
  for (const rule of rules) {
    try {
      for (const hit of rule.find(evidence)) {
        if (ignore.includes(rule.id)) {
          ignored.push(rule.id);
          break;
        }
        const finding = findingOf(rule, hit);
        const ceiling = hit.ceiling ?? rule.ceiling ?? 'error';
        if (!found.has(finding.fingerprint)) found.set(finding.fingerprint, { finding, ceiling });
      }
    } catch (error) {
      broken.push({ rule, error });
    }
  }
  const worstFirst = Array.from(found.values(), ({ finding }) => finding).sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
  const { kept, waived, expired } = sift(worstFirst, waivers);
  const errors = kept.filter(({ severity }) => severity === 'error');
  const ceilings = new Set(errors.flatMap(({ fingerprint }) => found.get(fingerprint)?.ceiling ?? []));
  return { findings: kept, ceilings, waived, expired, ignored, broken };
}
