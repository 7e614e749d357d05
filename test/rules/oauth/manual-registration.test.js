import { manualRegistration } from '../../../src/rules/oauth/manual-registration.js';
import { auditing } from '../../oauth/support.js';
import { testRule } from '../../support/rule-tester.js';

const withoutDcr = (fields) =>
  auditing({ issuer: { metadata: () => ({ registration_endpoint: undefined, ...fields }) } });

testRule(manualRegistration, {
  fires: { 'neither way': [withoutDcr(), { severity: 'info' }] },
  quiet: { DCR: auditing(), CIMD: withoutDcr({ client_id_metadata_document_supported: true }) },
});
