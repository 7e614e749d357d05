import type { Listing } from '../model/evidence.js';
import type { Failure, Reply } from '../model/exchange.js';
import { isCrash, statusOf } from '../model/failure-kinds.js';
import type { JsonObject } from '../model/json.js';
import { eraOf } from '../model/revision.js';
import type { RequestOptions, Session } from '../wire/session.js';
import { type Connected, connectAs } from './connect.js';
import type { Run } from './run.js';

const PROMPT_ANSWER_MS = 4000;

/** Requests to a server in one era. After a crash or a hang it starts the server again, when there is more to ask. */
export class Conversation {
  readonly listing: Listing;
  session: Session;
  /** Why the server could not be brought back. */
  gone: Failure | undefined;
  private spent = false;

  constructor(
    readonly run: Run,
    { session, listing }: Connected,
  ) {
    this.session = session;
    this.listing = listing;
  }

  get isModern(): boolean {
    return eraOf(this.listing.revision) === 'modern';
  }

  get isHealthy(): boolean {
    return !this.spent && !this.session.ended;
  }

  /** How long to wait for what takes a server no work, judged by how fast it listed. */
  get promptAnswerMs(): number {
    const slowestList = Math.max(0, ...Object.values(this.listing.lists).map((list) => (list.stop ? 0 : list.ms)));
    return Math.min(this.run.options.timeoutMs, PROMPT_ANSWER_MS + 3 * slowestList);
  }

  /** False when nothing more can be asked. */
  async ready(): Promise<boolean> {
    if (this.run.halted || this.gone) return false;
    if (this.isHealthy) return true;
    this.run.progress('Restarting the server');
    this.run.evidence.lifecycle.restarts++;
    const attempt = await connectAs(this.run, this.listing.revision);
    this.session = attempt.session;
    this.spent = false;
    if ('failure' in attempt) {
      this.gone = attempt.failure;
      this.run.cutShort(attempt.failure, 'a restart', []);
    }
    return !this.gone;
  }

  /** Undefined when the server is gone or the run has been halted. */
  async request(method: string, params?: JsonObject, options: RequestOptions = {}): Promise<Reply | undefined> {
    if (!(await this.ready())) return undefined;
    const reply = await this.session.request(method, params, options);
    if (reply.kind === 'result') return reply;
    // A process that hung on real work may be blocked for good. One that ignored a quick probe has just dropped it.
    const isStuck = reply.kind === 'timeout' && options.timeoutMs === undefined && !this.run.link;
    const lostSession = !this.isModern && reply.kind === 'http' && statusOf(reply) === 404;
    this.spent = isStuck || lostSession || isCrash(reply) || (reply.kind === 'limit' && !this.run.link);
    return reply;
  }
}
