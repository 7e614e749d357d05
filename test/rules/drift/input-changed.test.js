import { expect } from 'vitest';
import { inputChanged } from '../../../src/rules/drift/input-changed.js';
import { testRule } from '../../support/rule-tester.js';
import { editing, taking } from '../../support/snapshots.js';

const string = { type: 'string' };

testRule(inputChanged, {
  fires: {
    added: [
      editing(taking({}), taking({ to: string }, ['to'])),
      {
        message: /to was added, and is required/,
        diff: expect.arrayContaining(['+ inputSchema/properties/to/type: "string"']),
      },
    ],
    removed: [editing(taking({ a: string, b: string }), taking({ a: string })), { message: /: b was removed$/ }],
    renamed: [editing(taking({ id: string }), taking({ noteId: string })), { message: /: id was renamed to noteId$/ }],
    'newly required': [
      editing(taking({ id: string }), taking({ id: string }, ['id'])),
      { message: /id is now required/ },
    ],
    'retyped, deep in an array': [
      editing(
        ...[string, { type: 'integer' }].map((id) =>
          taking({ rows: { type: 'array', items: { properties: { id } } } }),
        ),
      ),
      { message: /rows\[\].id went from string to integer/ },
    ],
    'behind a $ref': [
      editing(
        ...[{}, { bcc: string }].map((properties) => ({
          inputSchema: { properties: { mail: { $ref: '#/$defs/Mail' } }, $defs: { Mail: { properties } } },
        })),
      ),
      { message: /mail.bcc was added/ },
    ],
    'one called description': [
      editing(taking({}), taking({ description: string })),
      { message: /description was added/ },
    ],
  },
  quiet: {
    'another order': editing(
      taking({ a: string, b: string }, ['a', 'b']),
      taking({ b: string, a: string }, ['b', 'a']),
    ),
    'a reworded parameter': editing(taking({ a: { description: 'x' } }), taking({ a: { description: 'y' } })),
  },
});
