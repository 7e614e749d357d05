import { callRules } from './call/index.js';
import { connectRules } from './connect/index.js';
import { costRules } from './cost/index.js';
import { governanceRules } from './governance/index.js';
import { httpRules } from './http/index.js';
import { oauthRules } from './oauth/index.js';
import { promptRules } from './prompt/index.js';
import { protocolRules } from './protocol/index.js';
import { resourceRules } from './resource/index.js';
import type { Rule } from './rule.js';
import { schemaRules } from './schema/index.js';
import { tlsRules } from './tls/index.js';
import { toolRules } from './tool/index.js';
import { trustRules } from './trust/index.js';
import { wireRules } from './wire/index.js';

/** In the order in which findings of one severity are reported. */
export const RULES: readonly Rule[] = [
  ...trustRules,
  ...connectRules,
  ...wireRules,
  ...tlsRules,
  ...oauthRules,
  ...httpRules,
  ...callRules,
  ...protocolRules,
  ...toolRules,
  ...schemaRules,
  ...resourceRules,
  ...promptRules,
  ...costRules,
  ...governanceRules,
];
