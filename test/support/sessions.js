import { overHttp } from './live.js';

/** A server with sessions. `tableOf` picks the table that a request is looked up in, as a load balancer would. */
export function keepingSessions({ unknown = 404, tableOf = () => 'one' } = {}) {
  return () => {
    const sessions = new Map();
    const http = ({ method }, response, request) => {
      const id = request.headers['mcp-session-id'];
      if (method === 'initialize') {
        sessions.set(`s${sessions.size}`, tableOf(request));
        response.setHeader('Mcp-Session-Id', `s${sessions.size - 1}`);
      }
      return id && sessions.get(id) !== tableOf(request) && response.writeHead(unknown).end();
    };
    return overHttp({ http })();
  };
}
