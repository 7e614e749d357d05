import { duplicateName } from '../../../src/rules/tool/duplicate-name.js';
import { listing, tool } from '../../support/evidence.js';
import { testRule } from '../../support/rule-tester.js';

function looping(tools) {
  const evidence = listing(tools);
  evidence.listings[0].lists.tools.stop = { kind: 'loop', cursor: 'next' };
  return evidence;
}

testRule(duplicateName, {
  fires: {
    'registered three times': [
      listing([tool(), tool(), tool()]),
      { severity: 'warn', subject: { kind: 'tool', name: 'get_note' }, evidence: '3 entries, all the same' },
    ],
    'two different tools, even beside a loop': [
      looping([tool(), tool({ title: 'Other' })]),
      { evidence: '2 entries, 2 different definitions' },
    ],
  },
  quiet: {
    'names that differ in case': listing([tool(), tool({ name: 'Get_Note' })]),
    'the same tool in two eras': {
      ...listing([]),
      listings: [...listing([tool()], { revision: '2026-07-28' }).listings, ...listing([tool()]).listings],
    },
    'a page served twice': looping([tool(), tool()]),
    'tools with no name': listing([tool({ name: undefined }), tool({ name: undefined }), null]),
  },
});
