import { callRules } from './call/index.js';
import { callFailed } from './collection/call-failed.js';
import { collectionRules } from './collection/index.js';
import { connectRules } from './connect/index.js';
import { costRules } from './cost/index.js';
import { driftRules } from './drift/index.js';
import { fleetRules } from './fleet/index.js';
import { governanceRules } from './governance/index.js';
import { httpRules } from './http/index.js';
import { oauthRules } from './oauth/index.js';
import { promptRules } from './prompt/index.js';
import { protocolRules } from './protocol/index.js';
import { resourceRules } from './resource/index.js';
import type { Rule, RuleInfo } from './rule.js';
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
  callFailed,
  ...callRules,
  ...protocolRules,
  ...toolRules,
  ...schemaRules,
  ...resourceRules,
  ...promptRules,
  ...costRules,
  ...governanceRules,
];

export const ALL_RULES: readonly RuleInfo[] = [...RULES, ...driftRules, ...fleetRules, ...collectionRules];
