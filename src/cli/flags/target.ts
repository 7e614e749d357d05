import { existsSync } from 'node:fs';
import { clip } from '../../model/phrases.js';
import type { Target } from '../../model/target.js';
import { UsageError } from '../../model/usage-error.js';
import { commandTarget, splitCommand } from '../../targets/command.js';
import { looksLikeUrl, urlTarget } from '../../targets/url.js';
import type { CheckFlags, NetworkFlags, TargetFlags } from '../options/types.js';

/** What the command line asks to check, and how. */
export interface Request {
  words: string[];
  flags: CheckFlags;
  /** The words after `--`, if there was one. */
  serverCommand: string[] | undefined;
}

function strayWord(word: string): UsageError {
  const shown = clip(word.replace(/[?#].*|^.*@/gs, ''), 60);
  if (/\.(?:json|toml|ya?ml|txt)$/.test(word) && existsSync(word)) {
    return new UsageError(
      `for a saved tool list, use --manifest ${shown}; for a client's config, --config; for a list of servers, --targets; for an API, "mcproof collection lint"`,
    );
  }
  return new UsageError(
    `"${shown}" is not a URL or an mcproof command. A URL starts with https://, and a server's command goes after --`,
  );
}

export function refuseUnused(flags: Record<string, unknown>, purpose: string): void {
  const [flag] = Object.entries(flags).find(([, value]) => value !== undefined) ?? [];
  if (flag) throw new UsageError(`${flag} applies only to ${purpose}`);
}

/** Throws unless there is one target, and the options that go with another kind of target are absent. */
export function refuseMixedTargets(words: string[], flags: CheckFlags, serverCommand: string[] | undefined): void {
  const { url, stdio, manifest, replay, config, installed, targets } = flags;
  const stray = words.find((word) => !looksLikeUrl(word));
  if (stray !== undefined) throw strayWord(stray);
  const given = [...words, url, stdio, manifest, replay, serverCommand, config, installed, targets].filter(
    (each) => each !== undefined,
  );
  if (given.length !== 1) {
    const problem = given.length === 0 ? 'nothing to check' : 'more than one target';
    throw new UsageError(`${problem}. Give one URL, -- COMMAND, --config FILE, --targets FILE or --manifest FILE`);
  }
  const { server, yes, against, outDir, resume, shard, concurrency, perHost, record, saveFailures, serverName } = flags;
  const isSet = config !== undefined || installed || against !== undefined;
  if (!isSet) refuseUnused({ '--server': server }, '--config, --installed and --against');
  if (!installed) refuseUnused({ '--yes': yes }, '--installed');
  if (targets === undefined) refuseUnused({ '--out-dir': outDir, '--resume': resume, '--shard': shard }, '--targets');
  if (!isSet && targets === undefined)
    refuseUnused({ '--concurrency': concurrency, '--per-host': perHost }, '--config, --installed and --targets');
  if (config !== undefined || installed || targets !== undefined) {
    const ofOne = { '--record': record, '--save-failures': saveFailures, '--server-name': serverName };
    refuseUnused({ ...ofOne, '--against': against }, 'a single server');
  }
}

export function targetOf(
  words: string[],
  flags: TargetFlags & NetworkFlags,
  serverCommand: string[] | undefined,
): Target {
  const { url, stdio, manifest, replay, header, env, cleanEnv, cwd } = flags;
  const address = words[0] ?? url;
  const command = stdio === undefined ? serverCommand : splitCommand(stdio);
  if (address === undefined)
    refuseUnused({ '--header': header, '--public-only': flags.publicOnly, '--ca': flags.ca }, 'a URL');
  if (!command) refuseUnused({ '--env': env, '--clean-env': cleanEnv, '--cwd': cwd }, 'a command');
  if (address !== undefined) return urlTarget(address, header ?? []);
  if (command)
    return commandTarget(command, { env: env ?? [], cleanEnv: Boolean(cleanEnv || flags.beforeInstall), cwd });
  return manifest === undefined ? { kind: 'replay', file: replay ?? '' } : { kind: 'manifest', file: manifest };
}
