import type { Finding } from '../model/finding.js';
import type { Waiver } from '../model/waiver.js';

/** By UTC, so that a laptop and CI agree. */
function hasExpired({ expires }: Waiver): boolean {
  return expires < new Date().toISOString().slice(0, 10);
}

export function covers({ rule, tool }: Waiver, { rule: id, subject }: Finding): boolean {
  return rule === id && (tool === undefined || (subject.kind === 'tool' && subject.name === tool));
}

function ofServer(waivers: readonly Waiver[], name: string): Waiver[] {
  return waivers.filter(({ server }) => server === undefined || server === name);
}

/** Those that hold today for the server of this name. */
export function waiversFor(name: string, waivers: readonly Waiver[] = []): Waiver[] {
  return ofServer(waivers, name).filter((waiver) => !hasExpired(waiver));
}

/** A sentence for each waiver whose end has brought a finding back. */
export function describeExpired(name: string, findings: Finding[], waivers: readonly Waiver[] = []): string[] {
  return ofServer(waivers, name)
    .filter((waiver) => hasExpired(waiver) && findings.some((finding) => covers(waiver, finding)))
    .map(({ rule, tool, expires }) => `The waiver of ${rule}${tool ? ` for ${tool}` : ''} expired on ${expires}.`);
}
