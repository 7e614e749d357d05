import { dig, type Json } from '../model/json.js';

const LONGEST_FAILURE_NOTE = 600;
const FAILURE_OPENING =
  /^(?:[❌✖✗🚫⚠]\ufe0f?\s*)?(?:(?:MCP |[A-Z]\w*)?(?:Error|ERROR|Exception)(?: -?\d+)?[:：]|error:|Error (?:executing|calling|fetching|reading|processing|retrieving|getting|while|occurred)\b|An (?:unexpected |internal )?error (?:has )?occurred|Failed to \w|Unknown tool\b|(?:错误|エラー|Erreur ?|Fehler|Erro|Ошибка)[:：])/u;

const MISS = [
  /\bnot (?:be )?found\b|\bno such\b|\b(?:does|do|did)(?: not|n't) exist\b|\bnon-?existent\b|\bENOENT\b|\b404\b|NotFound/i,
  /\b(?:can(?:not|'t)|could(?: not|n't)|unable to|failed to) (?:find|locate|resolve)\b/i,
  /\bno (?:\w+ ){1,3}(?:with|for|named|called|matching|matches|found|exists)\b/i,
  /\b(?:unknown|unrecogni[sz]ed) (?!error|tool|method|arg|param|field|key|prop|option)\w+/i,
  /\b(?:EISDIR|ENOTDIR|is (?:not )?a directory|not a (?:file|git repository)|outside (?:of )?(?:the )?allowed)\b/i,
  /不存在|未找到|找不到|見つかりません|찾을 수 없|не найден|introuvable|no encontrad|não encontrad|nicht gefunden/i,
];

const INVALID_REFERENCE = /\binvalid (?:\w+[ _]){0,2}\w*?(?:id|identifier|key|name|path|slug|handle|ref|reference)\b/i;
const STATES_A_RULE = /\b(?:must|expected|required|should)\b/i;

const RUNTIME_ERROR =
  /Cannot (?:read|set|destructure) propert|is not a function|is not iterable|ReferenceError|\b\w+ is not defined$|Maximum call stack|'NoneType' object|AttributeError|UnboundLocalError|ZeroDivisionError|division by zero|index out of (?:range|bounds)|NullPointerException|NullReferenceException|nil pointer dereference|undefined method .{0,300} for nil/im;

/** Whether an error is the language's own complaint about a bug, rather than something that the author meant to say. */
export function readsAsBug(text: string): boolean {
  return RUNTIME_ERROR.test(text);
}

function isFailureObject(text: string): boolean {
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch {
    return false;
  }
  if (!dig(value, 'error') || typeof dig(value, 'error') === 'number') return false;
  const saysFailed = [dig(value, 'success'), dig(value, 'ok')].includes(false);
  // A record that has an error among its fields, such as a failed job, is a good answer.
  const hasNothingElse = Object.keys(value ?? {}).every((key) =>
    /^(?:error|message|code|details?|success|ok)$/.test(key),
  );
  return hasNothingElse && (saysFailed || !('success' in (value as object) || 'ok' in (value as object)));
}

/** Whether the whole text of a result is an error message, and not content that has one in it. */
export function readsAsFailure(text: string): boolean {
  if (text.startsWith('Traceback (most recent call last)')) return true;
  if (text.length > LONGEST_FAILURE_NOTE) return false;
  return text.startsWith('{') ? isFailureObject(text) : FAILURE_OPENING.test(text);
}

/** Whether an error says that the thing asked for isn't there, which is the right answer to an id that we made up. */
export function readsAsMiss(text: string): boolean {
  return MISS.some((pattern) => pattern.test(text)) || (INVALID_REFERENCE.test(text) && !STATES_A_RULE.test(text));
}

/** Whether an error says that the tool itself isn't there. */
export function readsAsUnknownTool(text: string, tool: string): boolean {
  const general = text
    .replaceAll(tool, '')
    .replace(/["'`:]/g, '')
    .replace(/\s+/g, ' ');
  return text.includes(tool) && /\b(?:unknown tool|no such tool|tool not found)\s*\.?$/i.test(general.trim());
}

/** Whether a short text turns a request down. That is enough to go on only when the request is known to be wrong. */
export function readsAsComplaint(text: string): boolean {
  const complaint =
    /\b(?:invalid|required|missing|must|error|failed|unsupported|not (?:a )?valid|not allowed|out of range|please (?:provide|specify))\b/i;
  return text.length <= LONGEST_FAILURE_NOTE && complaint.test(text);
}

/** Whether an error is about what the server itself depends on: a service that it can't reach, or a key that it lacks. */
export function readsAsOutage(text: string): boolean {
  return /\bE(?:CONN\w+|NOTFOUND|TIMEDOUT|AI_AGAIN)\b|connection (?:refused|error|failed)|fetch failed|unavailable|unauthori[sz]ed|not (?:configured|set)\b/i.test(
    text,
  );
}
