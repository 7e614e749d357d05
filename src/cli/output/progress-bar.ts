import { formatNumber } from '../../model/phrases.js';
import type { Outcome } from '../../model/report.js';
import { tell } from './terminal.js';

const BAR_WIDTH = 20;
const REDRAW_MS = 100;
/** A log gets a line this often: enough to show CI that the job is alive. */
const LOG_MS = 30_000;
const CLEAR_LINE = '\r\x1b[K';

/** Counts results on stderr: a bar on a terminal, and a plain line now and then anywhere else. */
export class ProgressBar {
  private readonly counts = { passed: 0, failed: 0, untested: 0 };
  private readonly isLive = process.stderr.isTTY && process.env.TERM !== 'dumb' && !process.env.CI;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly total: number) {}

  get done(): number {
    return this.counts.passed + this.counts.failed + this.counts.untested;
  }

  start(): void {
    this.timer = setInterval(() => (this.isLive ? this.draw() : tell(this.words())), this.isLive ? REDRAW_MS : LOG_MS);
  }

  add(outcome: Outcome): void {
    this.counts[outcome]++;
  }

  stop(): void {
    if (this.timer && this.isLive) process.stderr.write(CLEAR_LINE);
    clearInterval(this.timer);
  }

  private words(): string {
    const [done, total, failed, untested] = [this.done, this.total, this.counts.failed, this.counts.untested].map(
      formatNumber,
    );
    return `${done} of ${total} · ${failed} failed · ${untested} could not be tested`;
  }

  private draw(): void {
    const bar = '█'.repeat(Math.floor((BAR_WIDTH * this.done) / this.total)).padEnd(BAR_WIDTH, '░');
    // A line that wraps can't be drawn over.
    process.stderr.write(CLEAR_LINE + `${bar} ${this.words()}`.slice(0, (process.stderr.columns || 80) - 1));
  }
}
