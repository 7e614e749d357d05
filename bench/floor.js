// The least that listing a stdio server's tools can take: start it, shake hands, ask, and leave.
import { spawn } from 'node:child_process';

const [command, ...args] = process.argv.slice(2);
const server = spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'] });
const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);

let unread = '';
server.stdout.setEncoding('utf8').on('data', (text) => {
  const lines = (unread + text).split('\n');
  unread = lines.pop();
  for (const { id, result } of lines.map((line) => JSON.parse(line))) {
    if (id === 1) {
      send({ method: 'notifications/initialized' });
      send({ id: 2, method: 'tools/list', params: {} });
    } else if (id === 2) {
      console.log(result.tools.map(({ name }) => name).join('\n'));
      server.kill();
      process.exit();
    }
  }
});
const clientInfo = { name: 'floor', version: '1' };
send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo } });
