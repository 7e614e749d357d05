import { relative } from 'node:path';
import { rerunOf } from '../check/rerun.js';
import type { ProbeOptions } from '../model/options.js';
import type { LiveTarget } from '../model/target.js';
import { UsageError } from '../model/usage-error.js';
import { credentialsOf } from '../targets/credentials.js';
import { readManifest } from '../targets/manifest.js';
import { createMasker, type Masker } from '../text/mask.js';
import { isCredentialName } from '../text/secrets.js';
import { shellWord } from '../text/shell.js';
import { probeOptionsOf } from './call-flags.js';
import { clientsOf } from './client-flags.js';
import { launcher } from './launcher.js';
import type { CheckFlags } from './options.js';
import { ruleNamed } from './rules.js';
import { refuseMixedTargets, targetOf } from './target-flags.js';

/** Relative, so that each worktree checks its own files. */
function pathWord(path: string): string {
  return shellWord(relative('.', path) || '.');
}

/** Reports leave short values alone, since they match too much. Here a word's place shows that it is a credential. */
function maskerFor(target: LiveTarget, options: ProbeOptions): Masker {
  const masker = createMasker(credentialsOf(target, options.args));
  const args = target.kind === 'stdio' ? target.args : [];
  const named = args.filter((word, index) => {
    const flag = word.startsWith('-') ? undefined : /^--?[\w-]+$/.exec(args[index - 1] ?? '')?.[0];
    const names = [flag, /^([\w.-]+)[=:]./s.exec(word)?.[1]];
    return /:\/\/[^/]*:[^/]*@/.test(word) || names.some((name) => name && isCredentialName(name));
  });
  return { ...masker, text: (text) => (named.includes(text) ? '' : masker.text(text)) };
}

function liveWords(target: LiveTarget, options: ProbeOptions): string[] {
  const folder = target.kind === 'stdio' && target.cwd !== process.cwd() ? `--cwd ${pathWord(target.cwd)}` : '';
  const rerun = rerunOf(
    target.kind === 'stdio' ? { ...target, cwd: process.cwd() } : target,
    { ...options, args: new Map() },
    maskerFor(target, options),
  );
  return [rerun.connection, rerun.level, rerun.scope, rerun.fuzz, folder, rerun.target];
}

/** The shell command that a hook runs from the current folder, with credentials as references to variables. */
export async function hookCommand(
  words: string[],
  flags: CheckFlags,
  serverCommand: string[] | undefined,
): Promise<string> {
  if ([...words, flags.url, flags.stdio, flags.manifest, serverCommand].every((each) => each === undefined))
    throw new UsageError('nothing to check. Give one URL, -- COMMAND or --manifest FILE');
  refuseMixedTargets(words, flags, serverCommand);
  const target = targetOf(words, flags, serverCommand);
  if (/^\s*[{[]/.test(flags.args ?? ''))
    throw new UsageError('give --args a file, so that its values are not written into the hook');
  const options = await probeOptionsOf(flags);
  clientsOf(flags.client);
  if (target.kind === 'manifest') await readManifest(target.file);
  return [
    launcher(),
    `--no-history --fail-under ${flags.failUnder}`,
    flags.strict && '--strict',
    ...(flags.client ?? []).map((id) => `--client ${shellWord(id)}`),
    ...(flags.ignore ?? []).map((id) => `--ignore ${ruleNamed(id).id}`),
    flags.args !== undefined && `--args ${pathWord(flags.args)}`,
    ...(target.kind === 'stdio' || target.kind === 'http'
      ? liveWords(target, options)
      : [`--manifest ${pathWord(target.file)}`]),
  ]
    .filter(Boolean)
    .join(' ');
}
