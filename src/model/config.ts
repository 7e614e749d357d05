import type { Origin } from './entry.js';

/** What holds for the servers of client configs as a set. What is wrong between them is among their findings. */
export interface ConfigReport {
  files: string[];
  /** Entries that are turned off, and so were not started. */
  disabled: { name: string; origin: Origin }[];
  /** The sums over the servers that could be listed. */
  tools: number;
  tokens: number;
  /** The names of the servers that could not, and so are in no sum or comparison. */
  unlisted: string[];
  /** Under `--against`: the sums leave out the report's one server, which would join these. */
  against: { servers: string[] } | null;
}
