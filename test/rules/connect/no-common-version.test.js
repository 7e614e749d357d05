import { noCommonVersion } from '../../../src/rules/connect/no-common-version.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const refusing = (supported) => {
  const refuse = () => ({ error: { code: -32022, message: 'Unsupported protocol version', data: { supported } } });
  return { on: { 'server/discover': refuse, initialize: refuse } };
};

testRule(noCommonVersion, {
  fires: {
    'only a future revision': [overHttp(refusing(['2031-01-01'])), { evidence: '2031-01-01' }],
  },
  quiet: {
    'a known one too': overHttp(refusing(['2031-01-01', '2025-06-18'])),
  },
});
