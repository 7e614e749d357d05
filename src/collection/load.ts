import type { Api, ApiTool } from '../model/api.js';
import { UsageError } from '../model/usage-error.js';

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

export async function loadApi(file: string, _options: LoadOptions): Promise<LoadedApi> {
  throw new UsageError(`cannot read ${file}`);
}
