import { fileURLToPath } from 'node:url';

export function fromRoot(path) {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

/** Written last by a build that worked. */
export const BUILD_STAMP = fromRoot('src/generated/.built');
