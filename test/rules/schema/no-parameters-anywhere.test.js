import { noParametersAnywhere } from '../../../src/rules/schema/no-parameters-anywhere.js';
import { listing, tool } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

const EMPTY = { type: 'object', properties: {} };
const bare = (name, description = 'Reports the current state.', inputSchema = EMPTY) =>
  tool({ name, description, inputSchema });
const needy = [bare('get_user_by_id'), bare('search', 'Finds notes that match the given query.'), bare('status')];

testRule(noParametersAnywhere, {
  fires: {
    'names and descriptions that need input': [
      listing(needy),
      { severity: 'warn', evidence: /get_user_by_id, search$/ },
    ],
    'documented arguments': [
      listing(['a', 'b', 'c'].map((name) => bare(name, 'Adds.\n\nArgs:\n  left: a number'))),
      { message: /3 tools/ },
    ],
    'Zod internals': [
      listing([bare('a'), bare('b'), bare('c', 'Adds.', { type: 'object', _def: {} })]),
      { evidence: /Zod/ },
    ],
  },
  quiet: {
    'honestly no input': listing([
      bare('now', 'Takes no arguments.'),
      bare('uptime', 'Uptime.\nArgs:\n  None'),
      bare('ping', 'Parameters: none'),
    ]),
    'one weak sign': listing([bare('count_by_name'), bare('now'), bare('ping')]),
    'one tool has a parameter': listing([...needy, tool()]),
    'too few tools': listing(needy.slice(0, 2)),
    'no type, which another rule reports': listing(needy.map((each) => ({ ...each, inputSchema: {} }))),
  },
});
