import { rootOnlyMetadata } from '../../../src/rules/oauth/root-only-metadata.js';
import { auditing } from '../../oauth/support.js';
import { ROOT_METADATA } from '../../servers/protected.js';
import { testRule } from '../../support/rule-tester.js';

testRule(rootOnlyMetadata, {
  fires: {
    'only at the root': [
      auditing({ server: { metadataAt: ROOT_METADATA, points: false } }),
      { severity: 'info', message: /resource\/mcp$/ },
    ],
  },
  quiet: {
    'under the path': auditing({ server: { points: false } }),
    'named in the challenge': auditing({ server: { metadataAt: ROOT_METADATA } }),
  },
});
