import { expiresSoon } from '../../../src/rules/tls/expires-soon.js';
import { chainOf, overTls } from '../../support/certificates.js';
import { testRule } from '../../support/rule-tester.js';

const lasting = (...days) => overTls(chainOf({ days }));

testRule(expiresSoon, {
  fires: {
    '13 of 90 days left': [lasting(-76.5, 13.5), { severity: 'warn', evidence: '13 days left' }],
    'a short-lived one in its last third': [lasting(-5.5, 0.5), { evidence: 'less than a day left' }],
  },
  quiet: {
    '15 days left': lasting(-75, 15),
    'a six-day one, half spent': lasting(-3, 3),
    'a fresh twelve-hour one': lasting(-0.01, 0.49),
    'one that has expired': lasting(-90, -1),
    'as of the check, not of the replay': async () => {
      const evidence = await lasting(-80, 10)();
      evidence.exposure.checkedAt = new Date(Date.now() - 30 * 86_400_000).toISOString();
      return evidence;
    },
  },
});
