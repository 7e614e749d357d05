import { SHUTDOWN } from '../../model/exchange.js';
import { specUrl } from '../../model/revision.js';
import { faultsOf, hitsByCulprit } from '../faults.js';
import type { Rule } from '../rule.js';

export const strayStdout: Rule = {
  id: 'wire/stray-stdout',
  severity: 'error',
  check: 'connects',
  ceiling: 'unloadable',
  summary: 'The server writes something other than MCP messages to stdout.',
  why: 'Clients parse every line of stdout. Some skip a bad line and others drop the connection.',
  fix: 'Point every logger at stderr, those of dependencies too, and turn banners off.',
  source: specUrl('basic/transports/stdio'),
  find: (evidence) =>
    hitsByCulprit(faultsOf(evidence, 'stray-output'), ({ text, during }) => ({
      ...(during?.method === SHUTDOWN && {
        fix: 'Print to stderr. Buffered output appears only at exit, so a tool may have written this much earlier.',
      }),
      message: 'wrote stray text to stdout',
      evidence: text,
      seenIn: 'stdout',
    })),
};
