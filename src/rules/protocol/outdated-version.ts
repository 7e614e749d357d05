import { NEWEST_REVISION, specUrl } from '../../model/revision.js';
import type { Rule } from '../rule.js';

export const outdatedVersion: Rule = {
  id: 'protocol/outdated-version',
  severity: 'warn',
  check: 'newest-version',
  summary: 'The server does not speak the newest revision.',
  why: 'Clients fall back to older revisions for now, at the cost of a round trip and a session to keep. A server can speak both eras at once.',
  fix: "Update the SDK, or by hand: answer server/discover; read the version and capabilities from each request's _meta; add resultType to results, and ttlMs and cacheScope to lists; ask for input with input_required results. Keep initialize for older clients.",
  source: specUrl('changelog'),
  *find({ listings: [newest], target }) {
    if (target.kind === 'manifest' || !newest || newest.revision === NEWEST_REVISION) return;
    yield { message: `The server speaks MCP ${newest.revision}, not ${NEWEST_REVISION}` };
  },
};
