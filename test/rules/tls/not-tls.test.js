import { notTls } from '../../../src/rules/tls/not-tls.js';
import { serveScript } from '../../servers/scripted-http.js';
import { chainOf, overTls } from '../../support/certificates.js';
import { closedPort, evidenceOf } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(notTls, {
  fires: {
    'a plain HTTP port': [
      async () => {
        const { url, close } = await serveScript();
        return evidenceOf(url.replace('http:', 'https:')).finally(close);
      },
      { message: /without TLS/ },
    ],
  },
  quiet: {
    'a TLS port': overTls(chainOf()),
    'a closed port': async () => evidenceOf((await closedPort()).replace('http:', 'https:')),
  },
});
