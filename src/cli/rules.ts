import { toJson } from '../formats/json.js';
import { formatRule, formatRuleList } from '../formats/text/rules.js';
import { UsageError } from '../model/usage-error.js';
import { ALL_RULES } from '../rules/index.js';
import type { RuleInfo } from '../rules/rule.js';
import { EXIT_CODES } from './exit-codes.js';
import { textOptions } from './terminal.js';

export function ruleNamed(id: string): RuleInfo {
  const rule = ALL_RULES.find((each) => each.id === id);
  if (rule) return rule;
  const near = ALL_RULES.filter((each) => each.id.includes(id.split('/').at(-1) || id)).map((each) => each.id);
  const hint =
    near.length > 0 && near.length <= 3 ? `Did you mean ${near.join(' or ')}?` : '"mcproof rules" lists them';
  throw new UsageError(`there is no rule "${id}". ${hint}`);
}

function describe({ id, severity, check, summary, why, fix, source }: RuleInfo) {
  return { id, severity, check, summary, why, fix, source };
}

export function runRules(id: string | undefined, { json }: { json?: boolean }): number {
  const rule = id === undefined ? undefined : ruleNamed(id);
  if (json) process.stdout.write(toJson({ rules: (rule ? [rule] : ALL_RULES).map(describe) }));
  else process.stdout.write(rule ? formatRule(rule, textOptions()) : formatRuleList(ALL_RULES, textOptions()));
  return EXIT_CODES.passed;
}
