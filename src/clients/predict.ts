import type { Evidence } from '../model/evidence.js';
import { groupBy } from '../model/group-by.js';
import { CODEX_NAME_LENGTH, claudeCodeName, codexName, geminiName, hashedCodexName } from './naming.js';
import { claudeCode } from './profiles/claude-code.js';
import { codex } from './profiles/codex.js';
import { geminiCli } from './profiles/gemini-cli.js';
import { severityOf } from './verdict.js';
import { viewsOf } from './view.js';

const CLIENTS = {
  codex: { profile: codex, naming: codexName },
  'gemini-cli': { profile: geminiCli, naming: geminiName },
  'claude-code': { profile: claudeCode, naming: claudeCodeName },
};

interface Prediction {
  /** False when the client refuses the whole server. */
  reachesModel: boolean;
  /** `sentAs` is the name that the model sees, in which a trailing `*` stands for a hash. */
  tools: { name: string; sentAs: string }[];
}

/** The tools that a client will put before its model, by the same rules as its verdict. */
export function predictTools(evidence: Evidence, client: keyof typeof CLIENTS, serverName: string): Prediction {
  const { profile, naming } = CLIENTS[client];
  const view = viewsOf(evidence, serverName)(profile);
  const rules = profile.rules.filter(({ mode, staysListed }) => !mode && !staysListed);
  const isRefused = rules
    .filter(({ effect }) => effect === 'refuses-server')
    .some((rule) => [...rule.condition.find(view)].some((hit) => severityOf(rule, hit) === 'error'));
  if (isRefused || !view.listing) return { reachesModel: false, tools: [] };

  const drops = rules.filter(({ effect }) => effect === 'drops-tool');
  const dropped = new Set(drops.flatMap(({ condition }) => Array.from(condition.find(view), ({ tool }) => tool)));
  const kept = new Set(view.tools.filter((tool) => !dropped.has(tool)).map(({ name }) => name));
  const namesakes = groupBy([...new Set(view.tools.map(({ name }) => name))], (name) => naming(serverName, name));
  const tools = [...kept].map((name) => {
    const sentAs = naming(serverName, name);
    const isUnfit = sentAs.length > CODEX_NAME_LENGTH || namesakes.get(sentAs)?.length !== 1;
    return { name, sentAs: client === 'codex' && isUnfit ? hashedCodexName(sentAs) : sentAs };
  });
  return { reachesModel: true, tools };
}
