import { obsoleteVersion } from '../../../src/rules/tls/obsolete-version.js';
import { chainOf, overTls } from '../../support/certificates.js';
import { testRule } from '../../support/rule-tester.js';

const upTo = (maxVersion) =>
  overTls(chainOf(), { tlsOptions: { minVersion: 'TLSv1', maxVersion, ciphers: 'DEFAULT@SECLEVEL=0' } });

testRule(obsoleteVersion, {
  fires: {
    'TLS 1.1 at most': [upTo('TLSv1.1'), { message: /neither TLS 1.2 nor 1.3/ }],
  },
  quiet: {
    'TLS 1.2 at most': upTo('TLSv1.2'),
  },
});
