import { validArgumentsRejected } from '../../../src/rules/call/valid-arguments-rejected.js';
import { callingTool } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const error = (code, message) => ({ error: { code, message } });

testRule(validArgumentsRejected, {
  fires: {
    'a rule that the schema lacks': [callingTool(error(-32602, 'Invalid id: must be a UUID')), { evidence: /UUID/ }],

    'an input that the schema lacks': [
      callingTool(error(-32602, 'folder is required')),
      { evidence: 'folder is required' },
    ],
  },
  quiet: {
    'an id that the server calls invalid': callingTool(error(-32602, 'Invalid note id: test')),

    'an id that we made up': callingTool(error(-32602, 'Note not found')),
    'another code': callingTool(error(-32603, 'Oops')),
  },
});
