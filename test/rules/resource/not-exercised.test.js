import { notExercised } from '../../../src/rules/resource/not-exercised.js';
import { readingResource } from '../../support/live.js';
import { testRule } from '../../support/rule-tester.js';

const TEMPLATE = {
  'resources/list': () => ({ resources: [] }),
  'resources/templates/list': () => ({ resourceTemplates: [{ name: 'note', uriTemplate: 'notes://note/{slug}' }] }),
};
const onlyMilk = ({ uri }) =>
  uri === 'notes://note/oat%20milk'
    ? { contents: [{ uri, text: 'Buy' }] }
    : { error: { code: -32002, message: 'Not found' } };

testRule(notExercised, {
  fires: {
    'a guess': [readingResource(onlyMilk, TEMPLATE), { subject: { kind: 'template', name: 'note' } }],
  },
  quiet: {
    'a value from completion': readingResource(
      onlyMilk,
      { ...TEMPLATE, 'completion/complete': () => ({ completion: { values: ['oat milk'] } }) },
      { completions: {} },
    ),
  },
});
