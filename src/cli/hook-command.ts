import { relative } from 'node:path';
import { optionWords, rerunOf } from '../check/rerun.js';
import { readText } from '../files/read-text.js';
import type { ProbeOptions } from '../model/options.js';
import type { LiveTarget } from '../model/target.js';
import { UsageError } from '../model/usage-error.js';
import { credentialsOf } from '../targets/credentials.js';
import { readManifest } from '../targets/manifest.js';
import { createMasker } from '../text/mask.js';
import { shellWord } from '../text/shell.js';
import { loadBaseline } from './baseline-flags.js';
import { probeOptionsOf } from './call-flags.js';
import { clientsOf } from './client-flags.js';
import { launcher } from './launcher.js';
import type { CheckFlags } from './options.js';
import { ruleNamed } from './rules.js';
import { refuseMixedTargets, refuseUnused, targetOf } from './target-flags.js';

/** Relative, so that each worktree checks its own files. */
function pathWord(path: string): string {
  return shellWord(relative('.', path) || '.');
}

function liveWords(target: LiveTarget, options: ProbeOptions): string[] {
  const folder = target.kind === 'stdio' && target.cwd !== process.cwd() ? `--cwd ${pathWord(target.cwd)}` : '';
  const rerun = rerunOf(
    target.kind === 'stdio' ? { ...target, cwd: process.cwd() } : target,
    { ...options, args: new Map() },
    createMasker(credentialsOf(target, options.args)),
  );
  return [rerun.connection, rerun.level, rerun.scope, rerun.fuzz, folder, rerun.target];
}

/** The file is read at each commit, so its servers and credentials stay out of the hook. */
async function configWords(files: string[], flags: CheckFlags, options: ProbeOptions): Promise<string[]> {
  refuseUnused({ '--header': flags.header }, 'a URL');
  refuseUnused({ '--env': flags.env, '--clean-env': flags.cleanEnv, '--cwd': flags.cwd }, 'a command');
  for (const file of files) await readText(file);
  const { connection, level, scope, fuzz } = optionWords({ ...options, args: new Map() });
  return [
    connection,
    // The usual level is not the default for a config.
    flags.calls === 'read-only' ? '--calls read-only' : level,
    scope,
    fuzz,
    ...files.map((file) => `--config ${pathWord(file)}`),
    ...(flags.server ?? []).map((name) => `--server ${shellWord(name)}`),
  ];
}

async function targetWords(words: string[], flags: CheckFlags, serverCommand: string[] | undefined): Promise<string[]> {
  const options = await probeOptionsOf(flags);
  if (flags.config) return configWords(flags.config, flags, options);
  const target = targetOf(words, flags, serverCommand);
  if (target.kind === 'stdio' || target.kind === 'http') return liveWords(target, options);
  await readManifest(target.file);
  return [`--manifest ${pathWord(target.file)}`];
}

/** The shell command that a hook runs from the current folder, with credentials as references to variables. */
export async function hookCommand(
  words: string[],
  flags: CheckFlags,
  serverCommand: string[] | undefined,
): Promise<string> {
  const targets = [...words, flags.url, flags.stdio, flags.manifest, flags.config, serverCommand];
  if (targets.every((each) => each === undefined))
    throw new UsageError('nothing to check. Give one URL, -- COMMAND, --config FILE or --manifest FILE');
  refuseMixedTargets(words, flags, serverCommand);
  if (/^\s*[{[]/.test(flags.args ?? ''))
    throw new UsageError('give --args a file, so that its values are not written into the hook');
  clientsOf(flags.client);
  await loadBaseline(flags);
  return [
    launcher(),
    '--no-history',
    flags.failUnder !== undefined && `--fail-under ${flags.failUnder}`,
    flags.baseline !== undefined && `--baseline ${pathWord(flags.baseline)}`,
    flags.failOnToolChange && '--fail-on-tool-change',
    flags.failOnAnyChange && '--fail-on-any-change',
    flags.strict && '--strict',
    ...(flags.client ?? []).map((id) => `--client ${shellWord(id)}`),
    ...(flags.ignore ?? []).map((id) => `--ignore ${ruleNamed(id).id}`),
    flags.args !== undefined && `--args ${pathWord(flags.args)}`,
    ...(await targetWords(words, flags, serverCommand)),
  ]
    .filter(Boolean)
    .join(' ');
}
