import type { ListName } from '../model/evidence.js';
import { type Json, type JsonObject, type Problem, stringAt } from '../model/json.js';
import type { Revision } from '../model/revision.js';
import { envelope } from './envelope.js';
import { itemShapes } from './items.js';
import { resultShapes, result as resultWith } from './results.js';
import { serverMessageShapes } from './server-messages.js';
import { object } from './shape.js';
import { taskFields } from './task.js';

function perRevision<Built>(build: (revision: Revision) => Built): (revision: Revision) => Built {
  const built: Partial<Record<Revision, Built>> = {};
  return (revision) => {
    built[revision] ??= build(revision);
    return built[revision];
  };
}

const envelopeOf = perRevision(envelope);
const resultsOf = perRevision(resultShapes);
const plainResultOf = perRevision(resultWith);
const createdTaskOf = perRevision((revision) => resultWith(revision, { task: object(taskFields) }));
const serverMessagesOf = perRevision(serverMessageShapes);
const itemsOf = perRevision(itemShapes);

/** Judges the JSON-RPC frame, and nothing inside `result` or `params`. */
export function envelopeProblems(revision: Revision, message: Json): Problem[] {
  return envelopeOf(revision)(message);
}

/** Judges the result of a request. For a list, the problems of the page come before those of its items. */
export function resultProblems(revision: Revision, method: string, result: Json): Problem[] {
  return (resultsOf(revision).get(method) ?? plainResultOf(revision))(result);
}

/** Judges the result that a request gets when it is run as a task. */
export function taskProblems(revision: Revision, result: Json): Problem[] {
  return createdTaskOf(revision)(result);
}

/** Judges the params of a server's notification or request, if the revision knows it. Paths start at the message. */
export function serverMessageProblems(revision: Revision, message: JsonObject): Problem[] {
  return serverMessagesOf(revision).get(stringAt(message, 'method') ?? '')?.(message) ?? [];
}

/** Judges one tool, resource, resource template or prompt. */
export function itemProblems(revision: Revision, list: ListName, item: Json): Problem[] {
  return itemsOf(revision)[list](item);
}
