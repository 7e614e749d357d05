import type { Api, ApiTool } from '../model/api.js';
import { dig } from '../model/json.js';
import { UsageError } from '../model/usage-error.js';
import { matchesGlob } from '../text/glob.js';
import { parseBaseUrl, relocate } from './read/base-url.js';
import { suppliedVariables } from './read/environment.js';
import { readApi } from './read/read-api.js';
import { buildTools } from './tools/build.js';
import { findCredentials } from './tools/credentials.js';
import { applyOverrides } from './tools/overrides.js';

export interface LoadOptions {
  environment?: string;
  baseUrl?: string;
  overrides?: string;
  only: string[];
  skip: string[];
  readOnly: boolean;
}

export interface LoadedApi {
  api: Api;
  /** After `--only`, `--skip` and `--read-only`. */
  tools: ApiTool[];
  /** Secret values, literal or in variables, to be masked. */
  credentials: string[];
}

export async function loadApi(file: string, options: LoadOptions): Promise<LoadedApi> {
  const base = options.baseUrl === undefined ? undefined : parseBaseUrl(options.baseUrl);
  const supplied = await suppliedVariables(options.environment);
  const saved = await readApi(file, supplied.variables);
  const variables = new Map([...saved.variables, ...supplied.variables]);
  const api = { ...saved, variables };
  // A secret that the user's own value replaces is still one.
  const credentials = [...new Set([saved, api].flatMap((one) => findCredentials(one, supplied.secrets)))];
  // Before `--base-url` is applied, so that it changes no name.
  const built = buildTools(api, credentials);
  const all = (options.overrides === undefined ? built : await applyOverrides(built, options.overrides)).map(
    (tool) => ({ ...tool, operation: relocate(tool.operation, base, variables) }),
  );
  const tools = all.filter((tool) => isWanted(tool, options));
  if (tools.length === 0) throw new UsageError(`${filtersOf(options)} leaves none of the tools in ${file}`);
  return { api: { ...api, operations: all.map(({ operation }) => operation) }, tools, credentials };
}

function isWanted({ name, definition }: ApiTool, { only, skip, readOnly }: LoadOptions): boolean {
  const matches = (glob: string) => matchesGlob(name, glob);
  if (readOnly && dig(definition, 'annotations', 'readOnlyHint') !== true) return false;
  return (only.length === 0 || only.some(matches)) && !skip.some(matches);
}

function filtersOf({ only, skip, readOnly }: LoadOptions): string {
  const flags = [...only.map((glob) => `--only ${glob}`), ...skip.map((glob) => `--skip ${glob}`)];
  return [...flags, ...(readOnly ? ['--read-only'] : [])].join(' ');
}
