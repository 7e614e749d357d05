import { statusOf } from '../../model/failure-kinds.js';
import { specUrl } from '../../model/revision.js';
import { handshakeFailure } from '../connection-problem.js';
import type { Rule } from '../rule.js';

export const wrongPath: Rule = {
  id: 'connect/wrong-path',
  severity: 'error',
  check: 'connects',
  ceiling: 'unloadable',
  summary: 'The host answers, but has no MCP endpoint at this path.',
  why: 'Both transports got 404 or 405. The usual paths on the same host are tried, to find the endpoint.',
  fix: "Check the path, which usually ends in /mcp, and the proxy's routes.",
  source: specUrl('basic/transports/streamable-http'),
  *find(evidence) {
    const failure = handshakeFailure(evidence, 'wrong-path');
    const { foundAt } = evidence.deployment;
    if (failure)
      yield {
        message: `There is no MCP endpoint at this path (HTTP ${statusOf(failure)})`,
        ...(foundAt && { fix: `An MCP server answers at ${foundAt}. Use that URL.` }),
      };
  },
};
