import { undescribedParameter } from '../../../src/rules/tool/undescribed-parameter.js';
import { listing, tool } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

const withParameters = (properties, $defs) => listing([tool({ inputSchema: { type: 'object', properties, $defs } })]);
const described = { description: 'Which note to read.' };

testRule(undescribedParameter, {
  fires: {
    'once for a tool': [
      withParameters({ id: { type: 'string' }, tag: described, limit: { description: ' ' } }),
      { severity: 'info', message: 'has parameters with no description', evidence: 'id, limit' },
    ],
    'a reference that goes round': [
      withParameters({ id: { $ref: '#/$defs/id' } }, { id: { anyOf: [{ $ref: '#/$defs/id' }, { type: 'null' }] } }),
      { evidence: 'id' },
    ],
  },
  quiet: {
    'no parameters': withParameters(undefined),
    'described behind a reference': withParameters({ id: { allOf: [{ $ref: '#/$defs/a~1b' }] } }, { 'a/b': described }),
    'described in a nullable wrapper': withParameters({ id: { anyOf: [{ type: 'null' }, described] } }),
    'references that we cannot follow': withParameters({
      id: { $ref: 'https://example.com/id.json' },
      tag: { $ref: '#/$defs/gone' },
    }),
    'nested properties': withParameters({ filter: { ...described, properties: { tag: { type: 'string' } } } }),
    'schemas that are no objects': withParameters({ id: null, tag: true }),
  },
});
