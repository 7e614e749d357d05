import { invalidHeaderParameter } from '../../../src/rules/schema/invalid-header-parameter.js';
import { testRule } from '../../support/rule-tester.js';
import { at, input, output, withX } from './schemas.js';

const onArray = withX({ type: 'array', 'x-mcp-header': 'Tags' });
const modern = { revision: '2026-07-28', transport: 'streamable-http' };
const bothEras = input(onArray, modern);
bothEras.listings.push(...input(onArray).listings);

testRule(invalidHeaderParameter, {
  fires: {
    'over modern HTTP': [
      input(onArray, modern),
      { severity: 'error', subject: at('/inputSchema/properties/x/x-mcp-header'), evidence: /"array"/ },
    ],
    'over stdio': [input(onArray, { ...modern, transport: 'stdio' }), { severity: 'warn' }],
    'in an older revision': [input(onArray, { transport: 'streamable-http' }), { severity: 'warn' }],
    'once for both eras': [bothEras, { severity: 'error' }],
  },
  quiet: {
    'on a string': input(withX({ type: 'string', 'x-mcp-header': 'Region' }), modern),
    'in an output schema': output(onArray, modern),
  },
});
