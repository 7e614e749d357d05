import { firewall } from '../../../src/rules/connect/firewall.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const answering = (status, headers, body) =>
  overHttp({ http: (_, response) => response.writeHead(status, headers).end(body) });

testRule(firewall, {
  fires: {
    'a challenge header': [
      answering(403, { 'cf-mitigated': 'challenge' }, '<html></html>'),
      { message: /Cloudflare \(HTTP 403/ },
    ],
    'a challenge page': [answering(503, {}, '<p>Checking your browser</p>'), { message: /a firewall/ }],
  },
  quiet: {
    'a JSON refusal': answering(403, { 'Content-Type': 'application/json' }, '{"error":"forbidden"}'),
    'a page with a CAPTCHA in a form': answering(200, { 'Content-Type': 'text/html' }, '<html>captcha</html>'),
  },
});
