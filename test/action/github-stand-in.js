import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { TOKEN } from './runner.js';

const ISSUES = '/api/v3/repos/example/notes/issues';

/** The comments of pull request 7, on loopback. `options` runs the action against it. */
export async function githubStandIn({ login = 'github-actions[bot]', isReadOnly = false } = {}) {
  const comments = [];
  const add = (author, body) => comments.push({ id: comments.length + 1, user: { login: author }, body });

  function answer({ method, url, headers }, { body }) {
    const { pathname, searchParams } = new URL(url, 'http://localhost');
    if (headers.authorization !== `Bearer ${TOKEN}`) return [401];
    if (pathname === '/api/graphql') return [200, { data: { viewer: { login } } }];
    const isList = pathname === `${ISSUES}/7/comments`;
    if (isList && method === 'GET') {
      const [size, page] = [Math.min(searchParams.get('per_page') ?? 30, 100), searchParams.get('page') ?? 1];
      return [200, comments.slice((page - 1) * size, page * size)];
    }
    if (isReadOnly) return [403];
    if (body.length > 65_536) return [422];
    if (isList && method === 'POST') return [201, { id: add(login, body) }];
    const comment = comments.find(({ id }) => pathname === `${ISSUES}/comments/${id}`);
    return comment && method === 'PATCH' ? [200, Object.assign(comment, { body })] : [404];
  }

  const server = createServer(async (request, response) => {
    const [status, value = {}] = answer(request, JSON.parse((await text(request)) || '{}'));
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const api = `http://127.0.0.1:${server.address().port}/api`;
  const env = { GITHUB_API_URL: `${api}/v3`, GITHUB_GRAPHQL_URL: `${api}/graphql` };
  return { comments, add, options: { env, event: { pull_request: { number: 7 } } } };
}
