import { homedir } from 'node:os';
import { dirname, resolve, sep } from 'node:path';

/** `braced` is ${VAR} and ${VAR:-default}, `bare` is $VAR, and `editor` is ${workspaceFolder} and its kin. */
export type Syntax = 'braced' | 'bare' | 'env' | 'input' | 'file' | 'editor';

export interface Dialect {
  /** Undefined for a file of no known client, in which every unmistakable reference is expanded. */
  client?: string;
  syntaxes: Syntax[];
  /** The project's folder, for a file that is in one. */
  project?: string;
  isPersonal: boolean;
}

interface Known {
  client: string;
  syntaxes: Syntax[];
  /** The end of its path in a project, or in the home folder. */
  inFolder?: string;
  elsewhere?: RegExp;
}

const KNOWN: Known[] = [
  { client: 'Claude Desktop', syntaxes: [], elsewhere: /\/claude_desktop_config\.json$/ },
  { client: 'Claude Code', syntaxes: ['braced'], inFolder: '.mcp.json', elsewhere: /\/\.claude\.json$/ },
  { client: 'Codex', syntaxes: [], inFolder: '.codex/config.toml' },
  {
    client: 'Gemini CLI',
    syntaxes: ['braced', 'bare'],
    inFolder: '.gemini/settings.json',
    elsewhere: /\/gemini-?cli\/settings\.json$/i,
  },
  {
    client: 'VS Code',
    syntaxes: ['env', 'input', 'editor'],
    inFolder: '.vscode/mcp.json',
    elsewhere: /\/Code\/User\/mcp\.json$/,
  },
  { client: 'Copilot', syntaxes: ['braced'], elsewhere: /\/\.copilot\/mcp-config\.json$/ },
  { client: 'Cursor', syntaxes: ['env', 'editor'], inFolder: '.cursor/mcp.json' },
  { client: 'Windsurf', syntaxes: ['env', 'file'], elsewhere: /\/windsurf\/mcp_config\.json$/ },
  {
    client: 'Devin Desktop',
    syntaxes: ['env'],
    inFolder: '.devin/mcp_config.json',
    elsewhere: /\/devin\/(?:mcp_)?config\.json$/,
  },
  { client: 'Devin Desktop', syntaxes: ['env'], inFolder: '.devin/config.json' },
  { client: 'Kiro', syntaxes: ['braced'], inFolder: '.kiro/settings/mcp.json' },
];

/** A file is read as its client would read it, and its path says which client that is. */
export function dialectOf(file: string, isToml: boolean): Dialect {
  const path = resolve(file).replaceAll(sep, '/');
  for (const { client, syntaxes, inFolder, elsewhere } of KNOWN) {
    if (elsewhere?.test(path)) return { client, syntaxes, isPersonal: true };
    if (!inFolder || !path.endsWith(`/${inFolder}`)) continue;
    const folder = inFolder.split('/').reduce((inner) => dirname(inner), resolve(file));
    const isPersonal = folder === resolve(homedir());
    return { client, syntaxes, isPersonal, project: isPersonal ? undefined : folder };
  }
  if (isToml) return { client: 'Codex', syntaxes: [], isPersonal: false };
  return { syntaxes: ['braced', 'env', 'input', 'file', 'editor'], isPersonal: false };
}
