import type { ConfigEntry, ConfigReport } from '../model/config.js';
import { quote } from '../model/phrases.js';
import type { Snapshot } from '../model/snapshot.js';
import { literalSecret } from '../rules/fleet/literal-secret.js';
import type { ConfigSet } from '../targets/config/read-set.js';
import { createMasker } from '../text/mask.js';
import type { CheckedEntry } from './config-entry.js';
import { judge } from './judge.js';
import type { CheckOptions } from './types.js';
import { waiversFor } from './waivers.js';

function sumsOf(members: CheckedEntry[]) {
  return {
    tools: members.reduce((sum, { tools }) => sum + tools.length, 0),
    tokens: members.reduce((sum, { tokens }) => sum + (tokens ?? 0), 0),
  };
}

/** A client loads one server of each name: that of the file which takes precedence, and so came first. */
function sumsByClient(members: CheckedEntry[]): ConfigReport['clients'] {
  return [...new Set(members.flatMap(({ entry }) => entry.clients))].map((name) => {
    const own = members.filter(({ entry }) => entry.clients.includes(name));
    const loaded = own.filter((member) => own.find(({ entry }) => entry.key === member.entry.key) === member);
    return { name, servers: loaded.length, ...sumsOf(loaded) };
  });
}

/** Two files that name the same server are two ways to load it, not two servers. */
export function isSameServer(a: ConfigEntry, b: ConfigEntry): boolean {
  return a.origin.file !== b.origin.file && a.identity === b.identity;
}

function sinceBaseline(baseline: Snapshot[], members: CheckedEntry[], { unselected }: ConfigSet) {
  const [before, now] = [baseline.map(({ name }) => name), members.map(({ name }) => name)];
  return {
    added: now.filter((name) => !before.includes(name)),
    removed: before.filter((name) => !now.includes(name) && !unselected.includes(name)),
  };
}

/** A secret is in the file whether or not its entry is turned on. */
function secretNotes({ name, written }: ConfigEntry, { ignore, waivers }: CheckOptions): string[] {
  const { findings } = judge(written, [literalSecret], ignore, waiversFor(name, waivers));
  return findings.map(({ message }) => `${message.replace('The entry', `The disabled entry ${quote(name)}`)}.`);
}

export function summaryOf(set: ConfigSet, members: CheckedEntry[], options: CheckOptions): ConfigReport {
  const disabled = set.entries.filter(({ isDisabled }) => isDisabled);
  const listed = members.filter(({ tokens }) => tokens !== null);
  const distinct = listed.filter(
    ({ entry }, index) => !listed.slice(0, index).some((each) => isSameServer(each.entry, entry)),
  );
  return createMasker([]).json({
    files: set.files,
    disabled: disabled.map(({ name, origin }) => ({ name, origin })),
    ...sumsOf(distinct),
    unlisted: members.filter(({ tokens }) => tokens === null).map(({ name }) => name),
    against: null,
    clients: sumsByClient(listed),
    sinceBaseline: options.baseline?.length ? sinceBaseline(options.baseline, members, set) : null,
    notes: disabled.flatMap((entry) => secretNotes(entry, options)),
  });
}
