import { snapshotOf } from '../history/snapshot.js';
import type { Evidence } from '../model/evidence.js';
import { PRODUCT } from '../model/product.js';
import { RULES } from '../rules/index.js';
import type { Rule } from '../rules/rule.js';
import type { Masker } from '../text/mask.js';
import { assemble, ownName } from './assemble.js';
import { clientReports } from './client-reports.js';
import { judge } from './judge.js';
import { addReproductions } from './reproduce.js';
import type { Checked, CheckOptions } from './types.js';
import { waiveForClients, waiversFor } from './waivers.js';

type Judging = Pick<CheckOptions, 'ignore' | 'waivers' | 'entry' | 'launcher' | 'clients' | 'serverName'>;

/** All that follows from the evidence alone. */
export function conclude(evidence: Evidence, masker: Masker, options: Judging, more: Rule[] = []): Checked {
  const name = options.entry?.name ?? ownName(evidence);
  const waivers = waiversFor(name, options.waivers);
  const judgement = judge(evidence, [...more, ...RULES], options.ignore, waivers);
  addReproductions([...judgement.findings, ...judgement.waived], evidence, options.launcher ?? PRODUCT.name);
  const report = assemble(evidence, judgement, masker, name);
  report.clients = clientReports(evidence, report, { ...options, clients: options.clients ?? [] }, masker);
  waiveForClients(report, waivers);
  return { report, snapshot: snapshotOf(evidence, report, masker), evidence, masker };
}
