import type { ApiEvidence } from '../../model/api-evidence.js';
import type { Rule } from '../rule.js';
import { eachTool } from './each-tool.js';

export const noUrl: Rule<ApiEvidence> = {
  id: 'collection/no-url',
  severity: 'error',
  check: null,
  summary: 'A request has no URL.',
  why: 'Every call of its tool fails.',
  fix: 'Give the request a URL, or leave it out with --skip.',
  source: 'https://learning.postman.com/docs/sending-requests/create-requests/request-basics/',
  find: eachTool(function* ({ operation }) {
    if (operation.url === null) yield { message: 'has no URL' };
  }),
};
