// As many HTTP servers as its argument says, each on a loopback port of its own. Prints their URLs, then "ready".
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { answerer } from './answer.js';

const answer = answerer(10);

async function serve(request, response) {
  if (request.headers.origin) return response.writeHead(403).end();
  if (request.url !== '/mcp') return response.writeHead(404).end();
  if (request.method !== 'POST') return response.writeHead(405).end();
  const reply = answer(await json(request));
  if (reply) response.writeHead(200, { 'content-type': 'application/json' }).end(reply);
  else response.writeHead(202).end();
}

for (let count = Number(process.argv[2]); count > 0; count--) {
  const server = createServer(serve).listen(0, '127.0.0.1');
  await once(server, 'listening');
  console.log(`http://127.0.0.1:${server.address().port}/mcp`);
}
console.log('ready');
