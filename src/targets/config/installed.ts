import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export interface ConfigFile {
  file: string;
  /** Those that load it. Empty for a file that the user named. */
  clients: string[];
}

/** Each client's files, those that take precedence first. */
function locations(project: string): Record<string, string[]> {
  const home = homedir();
  const { APPDATA = join(home, 'AppData/Roaming'), COPILOT_HOME, CODEX_HOME } = process.env;
  const byPlatform = (mac: string, windows: string, other: string) =>
    process.platform === 'darwin' ? mac : process.platform === 'win32' ? windows : other;
  const settings = byPlatform(join(home, 'Library/Application Support'), APPDATA, join(home, '.config'));
  const gemini = byPlatform('/Library/Application Support/GeminiCli', 'C:/ProgramData/gemini-cli', '/etc/gemini-cli');
  const devin = [
    join(project, '.devin'),
    join(process.platform === 'win32' ? APPDATA : join(home, '.config'), 'devin'),
  ];
  const inBoth = (path: string) => [join(project, path), join(home, path)];
  return {
    'Claude Code': [join(project, '.mcp.json'), join(home, '.claude.json')],
    'Claude Desktop': [join(settings, 'Claude/claude_desktop_config.json')],
    Codex: [join(project, '.codex/config.toml'), join(CODEX_HOME || join(home, '.codex'), 'config.toml')],
    Copilot: [join(project, '.mcp.json'), join(COPILOT_HOME || join(home, '.copilot'), 'mcp-config.json')],
    Cursor: inBoth('.cursor/mcp.json'),
    'Devin Desktop': devin.flatMap((folder) => [join(folder, 'mcp_config.json'), join(folder, 'config.json')]),
    'Gemini CLI': [join(gemini, 'settings.json'), ...inBoth('.gemini/settings.json')],
    Kiro: inBoth('.kiro/settings/mcp.json'),
    'VS Code': [join(project, '.vscode/mcp.json'), join(settings, 'Code/User/mcp.json')],
    Windsurf: [join(home, '.codeium/windsurf/mcp_config.json')],
  };
}

/** The config files of this user and this project, each once. */
export function installedFiles(project = '.'): ConfigFile[] {
  const found = new Map<string, ConfigFile>();
  for (const [client, files] of Object.entries(locations(project))) {
    for (const file of files.filter((each) => existsSync(each))) {
      const known = found.get(realpathSync(file)) ?? { file, clients: [] };
      if (!known.clients.includes(client)) known.clients.push(client);
      found.set(realpathSync(file), known);
    }
  }
  return [...found.values()];
}
