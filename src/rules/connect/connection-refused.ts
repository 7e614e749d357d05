import { specUrl } from '../../model/revision.js';
import { handshakeFailure } from '../connection-problem.js';
import { quoteFailure } from '../describe-failure.js';
import type { Rule } from '../rule.js';

export const connectionRefused: Rule = {
  id: 'connect/connection-refused',
  severity: 'error',
  check: null,
  summary: 'Nothing listens at the host and port.',
  why: 'The host is there and turned the connection down. It is reported as untested.',
  fix: 'Start the server, and check its port and the address that it listens on.',
  source: specUrl('basic/transports/streamable-http'),
  *find(evidence) {
    const failure = handshakeFailure(evidence, 'connection-refused');
    if (failure) yield { message: 'The connection was refused', ...quoteFailure(failure) };
  },
};
