import { listedIdNotFound } from '../../../src/rules/call/listed-id-not-found.js';
import { NOTE_TOOL } from '../../servers/scripted.js';
import { tool } from '../../support/evidence.js';
import { overHttp } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const text = (value, fields) => ({ content: [{ type: 'text', text: value }], ...fields });
const notes = (getter, finds) =>
  overHttp({
    tools: [
      { ...NOTE_TOOL, name: getter },
      tool({ name: 'list_notes', description: 'Lists the notes.', inputSchema: { type: 'object' } }),
    ],
    on: {
      'tools/call': ({ params }) =>
        params.name === 'list_notes'
          ? text('[{"id":"n-42","title":"Milk"}]')
          : text('Not found', { isError: !finds(params.arguments.id) }),
    },
  });

testRule(listedIdNotFound, {
  fires: {
    'a getter that finds nothing': [
      notes('get_note', () => false),
      {
        subject: { name: 'get_note' },
        message: 'could not find an id that list_notes listed',
        arguments: { id: 'n-42' },
      },
    ],
  },
  quiet: {
    'one that does': notes('get_note', (id) => id === 'n-42'),
    'a getter of something that may be absent': notes('get_note_attachment', () => false),
    'a getter of another thing': notes('get_user', () => false),
  },
});
