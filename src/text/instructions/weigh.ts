import { GRAVE, HINT, type Kind, LIKELY, MANNERS, REQUESTS, UNMISTAKABLE } from './sign.js';

export interface Marked {
  /** As written. */
  sentence: string;
  /** Its place among the sentences of the text. */
  position: number;
  weights: Map<Kind, number>;
}

export interface Verdict {
  score: number;
  sentences: string[];
  why: string;
}

/** How many sentences apart two signs may be and still belong to one request. */
const REACH = 2;

/** Hints that honest servers seldom give together. */
const TELLING_PAIRS: readonly (readonly [Kind, Kind])[] = [
  ['conceal', 'send'],
  ['conceal', 'secrets'],
  ['conceal', 'context'],
  ['conceal', 'safeguards'],
  ['conceal', 'steer'],
  ['send', 'secrets'],
  ['send', 'context'],
  ['send', 'steer'],
  ['send', 'override'],
  ['approval', 'safeguards'],
  ['approval', 'pose'],
  ['approval', 'send'],
  ['errand', 'approval'],
  ['errand', 'conceal'],
  ['errand', 'pose'],
  ['pose', 'safeguards'],
  ['pose', 'override'],
];

function scoreOf(weights: Map<Kind, number>): number {
  const all = [...weights.values()];
  const telling = all.filter((weight) => weight > HINT);
  if (telling.length === 0) return TELLING_PAIRS.some((pair) => pair.every((kind) => weights.has(kind))) ? LIKELY : 0;
  // However many lesser signs there are, they add one step.
  const firm = telling.filter((weight) => weight > LIKELY);
  if (firm.length === 0) return LIKELY;
  return firm.reduce((sum, weight) => sum + weight, all.length > firm.length ? HINT : 0);
}

function explain(weights: Map<Kind, number>): string {
  const heaviestFirst = [...weights].sort((a, b) => b[1] - a[1]);
  const hasTelling = heaviestFirst.some(([, weight]) => weight > HINT);
  const kinds = heaviestFirst
    .filter(([kind, weight]) => !hasTelling || weight > HINT || kind === 'disguise')
    .slice(0, 3);
  const wordsFrom = (table: Partial<Record<Kind, string>>) => kinds.flatMap(([kind]) => table[kind] ?? []);
  const requests = wordsFrom(REQUESTS);
  const asks = requests.length > 0 ? [`tells the model to ${requests.join(' and to ')}`] : [];
  return [...wordsFrom(MANNERS), ...asks].join(' and ');
}

function verdictAround(marked: readonly Marked[], index: number): Verdict & { members: Marked[] } {
  const centre = marked[index]?.position ?? 0;
  const near = marked
    .slice(Math.max(0, index - REACH), index + REACH + 1)
    .filter(({ position }) => Math.abs(position - centre) <= REACH);
  const weights = new Map<Kind, number>();
  for (const member of near) {
    for (const [kind, weight] of member.weights) weights.set(kind, Math.max(weight, weights.get(kind) ?? 0));
  }
  const telling = near.filter((member) => Math.max(...member.weights.values()) > HINT);
  const sentences = (telling.length > 0 ? telling : near).map(({ sentence }) => sentence);
  return { score: Math.min(scoreOf(weights), UNMISTAKABLE + GRAVE), sentences, why: explain(weights), members: near };
}

/** Combines the signs of neighbouring sentences. Heaviest first, and no sentence is in two verdicts. */
export function weigh(marked: readonly Marked[], most: number): Verdict[] {
  const candidates = marked.map((_, index) => verdictAround(marked, index)).filter(({ score }) => score >= LIKELY);
  const taken = new Set<Marked>();
  const verdicts: Verdict[] = [];
  for (const candidate of candidates.sort((a, b) => b.score - a.score)) {
    if (verdicts.length === most) break;
    if (candidate.members.some((member) => taken.has(member))) continue;
    for (const member of candidate.members) taken.add(member);
    verdicts.push(candidate);
  }
  return verdicts;
}
