import { isObject, type Json } from '../../model/json.js';
import { isCredentialName } from '../../text/credential-name.js';
import { createMasker } from '../../text/mask.js';
import { holdsCredential } from './credentials.js';

/** Keeps credentials and variables out of tool definitions. */
export interface Screen {
  text(text: string): string;
  /** The part of a saved value that may be shown, if any. */
  value(value: Json, key: string): Json | undefined;
}

/** `name=value`, `"name": "value"` and `<name>value`, in a body that is only text to us. */
const ASSIGNED_NAME = /(?<![\w-])([\w-]{3,64})(?:["']? ?[:=] ?["']?|>)[^\s&<"']/g;

export function createScreen(credentials: string[]): Screen {
  const { text } = createMasker(credentials);

  function value(saved: Json, key: string): Json | undefined {
    if (typeof saved === 'string') {
      const assigns = [...saved.matchAll(ASSIGNED_NAME)].some(
        ([, name = '']) => isCredentialName(name) && !/^key$/i.test(name),
      );
      return /\{\{.*\}\}/.test(saved) || assigns || holdsCredential(key, saved) || text(saved) !== saved
        ? undefined
        : saved;
    }
    // A long id has lost its last digits in parsing.
    if (typeof saved === 'number')
      return Math.abs(saved) > Number.MAX_SAFE_INTEGER || holdsCredential(key, String(saved)) ? undefined : saved;
    if (Array.isArray(saved)) {
      // With a part missing, the items could not be matched to the saved ones again.
      const isWhole = saved.every((item) => JSON.stringify(value(item, key)) === JSON.stringify(item));
      return isWhole ? saved : undefined;
    }
    if (!isObject(saved)) return saved;
    // `{"name": "password", "value": "…"}` names its value in a neighbour.
    const label = [saved.name, saved.key].find((name) => typeof name === 'string') ?? 'value';
    const shown = Object.entries(saved)
      .filter(([name]) => value(name, '') !== undefined)
      .map(([name, item = null]) => [name, value(item, name === 'value' ? String(label) : name)] as const);
    return Object.fromEntries(shown.filter(([, item]) => item !== undefined));
  }

  return { text, value };
}
