import { connectionTimeout } from '../../../src/rules/connect/connection-timeout.js';
import { unreached } from '../../support/evidence.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

testRule(connectionTimeout, {
  fires: {
    'no connection in time': [unreached({ kind: 'timeout', afterMs: 30_000 }), { message: /timed out/ }],
  },
  quiet: {
    'a connection that is made and stays silent': overHttp({ http: () => true }, { startupTimeout: 0.3 }),
  },
});
