import { counted, formatNumber, listed } from '../../model/phrases.js';
import type { Access, InstallAdvice, ServerReport } from '../../model/report.js';
import { groupFindings } from '../shared/finding-groups.js';
import { tiles } from './charts.js';
import { type Markup, markup, shortName } from './markup.js';
import { cutNote, facts, list, note, type Tone } from './parts.js';
import type { Place } from './sections.js';
import { outcomeLine, serverTitle, verdictWord } from './verdict.js';

const MOST_REASONS = 10;
const MOST_NAMES = 8;

export const ADVICE: Record<InstallAdvice['verdict'], { tone: Tone; word: string; meaning: string }> = {
  'red-flag': { tone: 'fail', word: 'RED FLAG', meaning: "Don't install this server until you know why it does this:" },
  caution: { tone: 'warn', word: 'CAUTION', meaning: 'Look at this before you install it:' },
  'nothing-found': {
    tone: 'pass',
    word: 'NOTHING FOUND',
    meaning: 'No hidden instructions, leaked secrets or misleading labels were found.',
  },
  unknown: {
    tone: 'untested',
    word: 'NOT CHECKED',
    meaning: 'What the server offers could not be read, so nothing is known about it.',
  },
};

const ABILITIES: [Access, string][] = [
  ['deletes', 'Can delete or overwrite'],
  ['changes', 'Can change or send'],
  ['reads', 'Only read'],
  ['unlabelled', 'Not labelled'],
];

const LIMITS =
  "No tool was called. This shows what the server says about itself today. It can't show what its code really does, what its tools return, or what it will say tomorrow.";
const LOCAL =
  ' Checking a local command runs that program, with your access to files and the network. Use a sandbox for one that you doubt.';

function abilityTiles({ tools }: ServerReport): Markup {
  return tiles(
    ABILITIES.map(([access, label]) => {
      const names = tools.filter((tool) => tool.access === access).map(({ name }) => shortName(name));
      return { label, value: formatNumber(names.length), detail: note(listed(names, MOST_NAMES)) };
    }),
  );
}

/** Stands in for the verdict, for someone who is not an expert and is about to install the server. */
export function adviceCard(server: ServerReport, { verdict, reasons }: InstallAdvice, place: Place): Markup {
  const { tone, word, meaning } = ADVICE[verdict];
  const { findings, changes, tokens, tools, transport } = server;
  const fingerprints = new Set(reasons);
  const flags = groupFindings([...findings, ...changes].filter(({ fingerprint }) => fingerprints.has(fingerprint)));
  const powers = groupFindings(findings.filter(({ rule }) => rule === 'tool/powerful' || rule === 'tool/paid'));
  const more = facts([
    ['Worth knowing', list(powers.slice(0, MOST_REASONS).map(({ headline }) => headline))],
    ['Context cost', tokens !== null && counted(tokens, 'token')],
  ]);
  return markup`<header class="hero ${tone}"><div class="lead"><div class="summary">
${serverTitle(server, place)}
<p class="ruling">${verdictWord(tone, word)} <span>${meaning}</span></p>
${list(flags.slice(0, MOST_REASONS).map(({ headline }) => headline))}${cutNote(MOST_REASONS, flags.length, 'reasons')}
${more}${outcomeLine(server)}${note([LIMITS, transport === 'stdio' && LOCAL])}
</div></div>${tools.length > 0 && abilityTiles(server)}</header>`;
}
