import type { Skip, SkipReason } from '../model/calls.js';
import type { Evidence } from '../model/evidence.js';
import { counted } from '../model/phrases.js';

const ON_A_TEST_SERVER = 'If this is your own test server, add';

/** For each reason: why a tool was not called, and how to go on. */
const SKIPS: Record<SkipReason, [why: string, advice?: string]> = {
  'calls-off': ['calls are turned off'],
  filtered: ['left out by --only or --skip'],
  'not-read-only': ['not labelled read-only, though named like a read', `${ON_A_TEST_SERVER} --owner.`],
  'may-write': ['not labelled read-only', `${ON_A_TEST_SERVER} --calls all.`],
  'name-writes': ['labelled read-only, but named like a write', `${ON_A_TEST_SERVER} --calls all.`],
  destructive: ['labelled or worded as destructive', 'In a sandbox, add --allow-destructive.'],
  'costs-money': ['said to cost money', 'To pay for the calls, add --calls all.'],
  unusable: ['not usable as defined'],
  'no-arguments': ['no valid arguments were found', 'Give some with --args FILE.'],
  'no-example': ['a required input has no saved example', 'Save one in the file.'],
  'api-may-change': ['the check of a collection calls only what clearly reads'],
  stopped: ['the check was cut short'],
};

export function describeSkip({ reason, detail }: Skip): string {
  return detail ? `${SKIPS[reason][0]} (${detail})` : SKIPS[reason][0];
}

export function summarizeSkips({ skips }: Evidence): string[] {
  return (Object.keys(SKIPS) as SkipReason[]).flatMap((reason) => {
    const count = skips.filter((skip) => skip.reason === reason).length;
    const [why, advice] = SKIPS[reason];
    return count === 0
      ? []
      : `${counted(count, 'tool was', 'tools were')} not called: ${why}.${advice ? ` ${advice}` : ''}`;
  });
}
