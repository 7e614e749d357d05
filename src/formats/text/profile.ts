import type { Profile } from '../../clients/index.js';
import { describeEffect } from '../shared/client-groups.js';
import { Page, type TextOptions } from './page.js';

export function formatProfiles(profiles: Profile[], options: TextOptions): string {
  const page = new Page(options);
  for (const { id, title, rules, notCheckable } of profiles) {
    page.line([title, 'bold'], `  --client ${id}`);
    page.gap();
    for (const rule of rules) {
      page.marked(
        rule.severity,
        rule.mode ? `${rule.summary} Only under --client ${id}:${rule.mode}.` : rule.summary,
        rule.id,
      );
      page.detail('effect', describeEffect(rule));
      page.detail('fix', rule.fix);
      page.detail('source', rule.source);
      page.gap();
    }
    for (const { what, why } of notCheckable) page.marked('untested', `Not checkable: ${what} ${why}`);
    page.gap();
  }
  return page.toString();
}
