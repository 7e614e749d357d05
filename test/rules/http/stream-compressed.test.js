import { createGzip } from 'node:zlib';
import { streamCompressed } from '../../../src/rules/http/stream-compressed.js';
import { scriptedServer } from '../../servers/scripted.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const compressing = (write) =>
  overHttp(
    {
      http: async (message, response, { headers }) => {
        if (message.id === undefined || !headers['accept-encoding'].includes('gzip')) return false;
        const gzip = createGzip();
        gzip.pipe(response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Content-Encoding': 'gzip' }));
        write(gzip, `data: ${JSON.stringify(await scriptedServer({})(message, {}))}\n\n`);
        return true;
      },
    },
    { startupTimeout: 1 },
  );

testRule(streamCompressed, {
  fires: {
    'never flushed': [
      compressing((gzip, event) => gzip.write(event)),
      { severity: 'error', evidence: 'Content-Encoding: gzip' },
    ],
    flushed: [compressing((gzip, event) => gzip.end(event)), { severity: 'info' }],
  },
  quiet: {
    'plain streams': overHttp({ sse: 'replies' }),
  },
});
