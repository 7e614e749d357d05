/**
 * Fills in `${NAME}` and `${NAME:-default}` in mcproof's own files. A client's config is expanded as its client would
 * do it, in `config/variables.ts`.
 */
export function fillVariables(text: string, unset: (name: string) => Error, used?: Map<string, string>): string {
  return text.replace(/\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g, (_, name: string, fallback?: string) => {
    const value = (Object.hasOwn(process.env, name) ? process.env[name] : undefined) || fallback;
    if (value === undefined) throw unset(name);
    used?.set(name, value);
    return value;
  });
}
