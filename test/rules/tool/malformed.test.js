import { malformed } from '../../../src/rules/tool/malformed.js';
import { listing, tool } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

const withTool = (fields, revision) => listing([tool(fields)], { revision });
const booleanProperties = { type: 'object', properties: { 'a/b': true, never: false } };

testRule(malformed, {
  fires: {
    'an entry that is no object': [
      listing([tool(), 'get_note']),
      { subject: { name: 'tool #2', path: null }, message: 'is not an object' },
    ],
    'no name': [withTool({ name: undefined }), { message: 'has no "name"', severity: 'error' }],
    'a null description': [
      withTool({ description: null }),
      { subject: { path: '/description' }, evidence: '/description is null, not a string', seenIn: 'definition' },
    ],
    'no inputSchema': [withTool({ inputSchema: undefined }), { message: 'has no "inputSchema"', fix: /no parameters/ }],
    'an inputSchema in a string': [
      withTool({ inputSchema: '{}' }),
      { evidence: '/inputSchema is a string, not an object' },
    ],
    'a root that is an array': [
      withTool({ inputSchema: { type: 'array' } }, '2026-07-28'),
      { evidence: '/inputSchema/type is "array", not "object"', fix: /at its root/ },
    ],
    'a schema emptied by an old converter': [
      withTool({ inputSchema: { $schema: 'http://json-schema.org/draft-07/schema#' } }),
      { subject: { path: '/inputSchema/type' }, fix: /Zod 4/ },
    ],
    'boolean property schemas, once': [
      withTool({ inputSchema: booleanProperties }),
      { subject: { path: '/inputSchema/properties/a~1b' }, evidence: /a~1b.*never/ },
    ],
    'a legacy outputSchema for an array': [
      withTool({ outputSchema: { type: 'array' } }),
      { subject: { path: '/outputSchema/type' } },
    ],
    'each field once': [
      withTool({ title: 1, icons: [{}, {}] }),
      { message: 'has a malformed "title"' },
      { evidence: '/icons/0/src is missing; /icons/1/src is missing' },
    ],
  },
  quiet: {
    'a good tool': withTool({}),
    'an object schema without properties': withTool({ inputSchema: { type: 'object' } }),
    'what the newest revision allows': withTool(
      { inputSchema: booleanProperties, outputSchema: { type: 'array' } },
      '2026-07-28',
    ),
    'a field that the revision does not define': withTool({ outputSchema: null }, '2025-03-26'),
    'bad annotations, which have their own rule': listing([
      tool({ annotations: null }),
      tool({ annotations: { readOnlyHint: 1 } }),
    ]),
    'an invalid schema, which has its own rule': withTool({
      inputSchema: { $schema: 7, type: 'object', properties: { id: null }, required: true },
    }),
  },
});
