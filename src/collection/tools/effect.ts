import type { Operation } from '../../model/api.js';
import { changesThings, type Verb, verbBefore } from '../../text/verbs.js';
import { readWording } from '../../text/wording.js';
import { wordSet, words } from '../../text/words.js';
import { pathOf } from '../read/base-url.js';

export interface Effect {
  readOnly: boolean;
  destructive: boolean;
  readsAsWrite: boolean;
}

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
const DESTRUCTIVE_METHODS = new Set(['DELETE', 'PUT', 'PATCH']);
/** These can be nouns too, but hardly as what a request is called. `deposit`, `commit` and `post` often are. */
const VERBS_IN_APIS = wordSet('set update edit reset clear drop kill flush shutdown cleanup rollback pause');
/** `withdraw_history` and `login_status` report on a deed. */
const REPORTS = wordSet(`status history info information detail details list log logs record records summary stats
  options settings config configuration url quota count policy methods rules`);
const ARTICLES = wordSet('a an the my all');
const ACTION_KEYS = /^_?(?:action|method|op|operation|cmd|command|do)$/i;

function isPlainlyVerb(verb: Verb | undefined): boolean {
  return changesThings(verb) && (verb.noun === 'rarely' || VERBS_IN_APIS.has(verb.base));
}

function nameWrites(name: string, description: string): boolean {
  const { nameAction, nameVerb, opening } = readWording(name, description);
  if (nameAction !== 'writes' && nameAction !== 'destroys') return false;
  const all = words(name.replace(/\(.*?\)/g, ''));
  const [first = '', second] = (nameVerb ?? '').split(' ');
  const index = all.indexOf(first);
  if (changesThings(opening) || ARTICLES.has(all[index + 1] ?? '') || /[^ -~]/.test(first)) return true;
  if (REPORTS.has(all.at(-1) ?? '') && !VERBS_IN_APIS.has(first) && nameAction !== 'destroys') return false;
  // "Replies" and "Invites" are things, but "Deletes user" is a deed.
  if (index === -1 && all.at(-1)?.endsWith('s') && all.length === 1) return false;
  const verb = verbBefore(first, second);
  return !verb || isPlainlyVerb(verb) || (nameAction === 'destroys' && opening?.action !== 'reads');
}

/** The action in `/cookies/set`, `/users/delete/:id`, `/jobs/{id}:cancel`, `/deleteUser.php` or `?action=delete`. */
function pathVerbs(operation: Operation): Verb[] {
  const literal = pathOf(operation).replace(/\{+[^{}]*\}+|\/:[^/]+|\.\w+$/g, '');
  const last = literal.split(/[/:]/).findLast((segment) => /[a-z]/i.test(segment)) ?? '';
  const actions = operation.query.filter(({ key, disabled }) => !disabled && ACTION_KEYS.test(key));
  return [last, ...actions.map(({ value }) => value ?? '')].flatMap((text) => {
    const all = words(text);
    const [first = '', second] = all;
    const verb = verbBefore(first, second) ?? (text.includes('.') ? verbBefore(all.at(-1) ?? '') : undefined);
    const reports = all.length > 1 && REPORTS.has(all.at(-1) ?? '');
    return verb && isPlainlyVerb(verb) && !reports ? [verb] : [];
  });
}

export function effectOf(operation: Operation): Effect {
  const { method, name, id, description } = operation;
  // A name that is only the method and path says no more than the path does.
  const names = [name, id ?? ''].filter((text) => text !== '' && !/^(?:[A-Z]+ )?(?:\/|\{\{|https?:)/.test(text));
  const verbs = pathVerbs(operation);
  const isSafe = SAFE_METHODS.has(method);
  const readsAsWrite = isSafe && (verbs.length > 0 || names.some((text) => nameWrites(text, description)));
  const readOnly = isSafe && !readsAsWrite;
  const soundsDestructive =
    verbs.some(({ action }) => action === 'destroys') ||
    names.some(
      (text) =>
        readWording(text, description).nameAction === 'destroys' ||
        /\b(?:cancel|remove|reset)\b/.test(words(text).join(' ')),
    );
  return { readOnly, readsAsWrite, destructive: !readOnly && (DESTRUCTIVE_METHODS.has(method) || soundsDestructive) };
}
