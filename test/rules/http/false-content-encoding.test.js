import { falseContentEncoding } from '../../../src/rules/http/false-content-encoding.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(falseContentEncoding, {
  fires: {
    'plain bytes as gzip': [
      overHttp({ http: (_, response) => void response.setHeader('Content-Encoding', 'gzip') }),
      { evidence: 'Content-Encoding: gzip' },
    ],
  },
  quiet: {
    'a good server': overHttp(),
  },
});
