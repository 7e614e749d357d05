import { wrongContentType } from '../../../src/rules/http/wrong-content-type.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const labelled = (type) =>
  overHttp({
    http: ({ id, method }, response) =>
      method === 'tools/list' &&
      response
        .writeHead(200, { 'Content-Type': type })
        .end(JSON.stringify({ jsonrpc: '2.0', id, result: { tools: [] } })),
  });

testRule(wrongContentType, {
  fires: {
    'text/plain': [labelled('text/plain'), { evidence: 'Content-Type: text/plain' }],
  },
  quiet: {
    'a charset': labelled('Application/JSON; charset=utf-8'),
    'event streams': overHttp({ sse: 'replies' }),
  },
});
