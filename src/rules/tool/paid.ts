import { specUrl } from '../../model/revision.js';
import { listedTools } from '../listed.js';
import type { Rule } from '../rule.js';
import { wordingOf } from './effect.js';

export const paid: Rule = {
  id: 'tool/paid',
  severity: 'info',
  check: null,
  summary: "A tool's description says that calling it costs money.",
  why:
    'A model may call a tool many times without asking. Prices per call, credits, x402 and HTTP 402 count; a tool ' +
    'that only reports on prices or payments does not.',
  fix: 'Nothing, if it is meant. Set a spending limit, or have the client ask before each call.',
  source: specUrl('server/tools#user-interaction-model'),
  *find(evidence) {
    for (const tool of listedTools(evidence)) {
      const { costsMoney } = wordingOf(tool.definition);
      if (costsMoney === null) continue;
      yield {
        subject: tool.subject('/description'),
        message: 'may cost money to call',
        evidence: costsMoney,
        seenIn: 'definition',
      };
    }
  },
};
