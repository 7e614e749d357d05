import { toolNameCollision } from '../../../src/rules/fleet/tool-name-collision.js';
import { testRule } from '../../support/rule-tester.js';
import { company } from './company.js';

testRule(toolNameCollision, {
  fires: {
    'once for a name that several servers have, and only as a note': [
      company(['search', 'get_note'], { wiki: ['search'], mail: ['search', 'send'], files: ['read'] }),
      { severity: 'info', subject: { name: 'search' }, message: 'is also offered by the servers "wiki", "mail"' },
    ],
    'a name that objects have too': [company(['__proto__'], { wiki: ['__proto__'] }), { message: /"wiki"/ }],
  },
  quiet: {
    'different names': company(['search', 'constructor'], { wiki: ['search_pages', 'Search'] }),
    'a tool that the entry turns off': { ...company(['search'], { wiki: ['search'] }), tools: [] },
  },
});
