import { type Evidence, type Listing, offersAnything } from '../model/evidence.js';
import { wantsLogin } from '../model/failure-kinds.js';
import { LIMITS } from '../model/limits.js';
import type { ProbeOptions } from '../model/options.js';
import { NEWEST_LEGACY_REVISION } from '../model/revision.js';
import type { LiveTarget } from '../model/target.js';
import { firewallOf } from '../rules/firewall.js';
import type { HttpLink } from '../wire/http-link.js';
import { allowedTools } from './allowed-tools.js';
import { toolsByName } from './call-plan.js';
import { commandOffMinimalPath } from './command-path.js';
import { probeConduct } from './conduct.js';
import { type Connected, connect, connectAs } from './connect.js';
import { Conversation } from './conversation.js';
import { readLists } from './lists.js';
import { Run } from './run.js';
import { probeSessions } from './sessions.js';
import { probeShutdown } from './shutdown.js';
import { probeStreaming } from './subscription.js';
import { probeInventedVersion } from './version.js';

function hasItems({ lists }: Listing): boolean {
  return lists.tools?.stop && lists.tools.items.length === 0
    ? false
    : Object.values(lists).some(({ items }) => items.length > 0);
}

/** The server is exercised in the first era whose tools can be listed, and the shutdown is watched once. */
async function examine(run: Run, connected: Connected): Promise<void> {
  const { evidence } = run;
  const conversation = new Conversation(run, connected);
  const { listing } = conversation;
  const wasExercised = evidence.listings.some(hasItems);
  evidence.listings.push(listing);
  await readLists(conversation);
  if (!offersAnything(listing)) return;
  run.lookout.ownTools = new Set(toolsByName(listing.lists.tools?.items ?? []).keys());
  if (!wasExercised && hasItems(listing)) {
    const tools = allowedTools(conversation);
    if (run.options.calls !== 'none') await (await import('./calls.js')).exercise(conversation, tools);
  }
  await probeConduct(conversation);
  conversation.noteExit();
  if (conversation.isModern) await probeStreaming(conversation);
  else {
    await probeSessions(conversation);
    await probeInventedVersion(conversation);
  }
  if (!evidence.lifecycle.exit) await probeShutdown(conversation);
}

async function examineEveryEra(run: Run): Promise<void> {
  const connecting = connect(run);
  if (!run.link) run.options.whileStarting?.(connecting);
  const first = await connecting;
  if (!first) return;
  await examine(run, first);
  if (first.listing.revision <= NEWEST_LEGACY_REVISION || !offersAnything(first.listing) || run.halted) return;

  // What a modern server advertises doesn't say whether it takes `initialize`, so only asking can tell.
  run.progress('Trying the legacy handshake');
  const legacy = await connectAs(run, NEWEST_LEGACY_REVISION);
  if ('listing' in legacy) await examine(run, legacy);
  else run.evidence.connection.legacyFailure = legacy.failure;
}

function metLogin({ connection, listings, calls }: Evidence): boolean {
  const failures = [
    connection.failure,
    ...listings.flatMap(({ lists }) =>
      Object.values(lists).map(({ stop }) => (stop?.kind === 'failed' ? stop.failure : null)),
    ),
    ...calls.map(({ outcome }) => (outcome.kind === 'http' || outcome.kind === 'error' ? outcome : null)),
  ];
  return failures.some((failure) => failure && wantsLogin(failure) && !firewallOf(failure));
}

/** What only a remote server has: a login, a certificate, browsers to fend off, and pages about itself. */
async function examineFromOutside(run: Run, link: HttpLink): Promise<void> {
  const { evidence } = run;
  await run.endSession();
  const expectsLogin = run.options.login !== undefined || Object.keys(link.target.headers).length > 0;
  if (!run.halted && ((expectsLogin && evidence.listings.length > 0) || metLogin(evidence))) {
    const { probeLogin } = await import('./login.js');
    // The wait for the user is not the server's time.
    if (run.options.login) run.allowTime(LIMITS.serverMs + run.options.login.waitMs);
    if (await probeLogin(run, evidence.listings[0]?.revision ?? NEWEST_LEGACY_REVISION)) {
      run.startOver();
      await examineEveryEra(run);
      await run.endSession();
    }
  }
  const [{ probeExposure }, { probeGovernance }] = await Promise.all([
    import('./exposure.js'),
    import('./governance.js'),
  ]);
  await probeExposure(run, evidence.listings[0]?.revision);
  await probeGovernance(run);
}

/** Talks to a server and records what it does. However it ends, no process or session is left open. */
export async function gather(
  target: LiveTarget,
  label: string,
  options: ProbeOptions,
  credentials: string[] = [],
): Promise<Evidence> {
  // Loaded now, so that it is no part of the first request's time.
  if (target.kind === 'http' && target.url.protocol === 'https:') await import('../net/tls.js');
  const run = new Run(target, label, options, credentials);
  run.progress(target.kind === 'stdio' ? 'Starting the server' : 'Connecting');
  try {
    await examineEveryEra(run);
    if (run.link) await examineFromOutside(run, run.link);
  } finally {
    await run.close();
  }
  if (target.kind === 'stdio') run.evidence.lifecycle.commandOffPath = commandOffMinimalPath(target);
  return run.evidence;
}
