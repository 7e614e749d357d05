import { brokenPattern } from '../../../src/rules/schema/broken-pattern.js';
import { testRule } from '../../support/rule-tester.js';
import { at, input, output, withX } from './schemas.js';

const having = (pattern) => input(withX({ type: 'string', pattern }));
const all = (severity, patterns) =>
  Object.fromEntries(patterns.map((pattern) => [pattern, [having(pattern), { severity }]]));

testRule(brokenPattern, {
  fires: {
    ...all('error', ['^(a', 'a)', '[a-z', '*.txt', '[z-a]', 'a{3,1}', 'a\\', '(?P<x>a', '(?i)(a']),
    ...all('warn', ['(?P<x>a)(?P=x)', '(?i)abc', '(?i:a)+b++', '\\Aabc\\z', '(?>a+)', '[[:alpha:]]+', '\\p{Alnum}+']),
    ...all('warn', [
      '\\Q(\\E',
      '(?x) a # (',
      '(?#[)a',
      '[\\x{41}-\\x{5a}]',
      '[]()]++',
      '(*UTF8)a',
      '[😀-🙏]\\_',
      'a{,3}',
    ]),
    ...all('info', ['^[a-z\\_]+$', '^[\\w-.]+$', '^\\d+\\-\\d+$', '^{a}$']),
    'a needless escape in an output schema': [output(withX({ pattern: '\\_' })), { severity: 'warn' }],
    'a key of patternProperties': [
      input({ patternProperties: { '(': {} } }),
      { subject: at('/inputSchema/patternProperties/('), evidence: /unterminated group/ },
    ],
  },
  quiet: {
    'modern syntax': having('^(?<name>\\p{L}+)(?<!x)[\\-.]$'),
    'an escaped backslash': having('^\\\\A$'),
    'a property called pattern': input({ properties: { pattern: { type: 'string', default: '*' } } }),
  },
});
