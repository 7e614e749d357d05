import { type Conduct, UNKNOWN_METHOD } from '../model/connection.js';
import { declares, LIST_NAMES, LISTS, type Listing } from '../model/evidence.js';
import { arrayAt, dig, type JsonObject, stringAt } from '../model/json.js';
import { ask } from './ask.js';
import type { Conversation } from './conversation.js';
import { varyRequests } from './request-forms.js';
import { answerOf } from './run.js';
import { askInFutureVersion, sendWrongHeaders } from './wrong-metadata.js';

function workingListMethod({ lists }: Listing): string | undefined {
  const name = LIST_NAMES.find((each) => lists[each] && !lists[each].stop);
  return name && LISTS[name].method;
}

function completionParams({ lists }: Listing): JsonObject | undefined {
  for (const prompt of lists.prompts?.items ?? []) {
    const [name, argument] = [stringAt(prompt, 'name'), stringAt(arrayAt(prompt, 'arguments')[0], 'name')];
    if (name && argument) return { ref: { type: 'ref/prompt', name }, argument: { name: argument, value: '' } };
  }
  for (const template of lists.resourceTemplates?.items ?? []) {
    const uri = stringAt(template, 'uriTemplate');
    const argument = uri?.match(/\{\W?([\w.%]+)/)?.[1];
    if (argument) return { ref: { type: 'ref/resource', uri }, argument: { name: argument, value: '' } };
  }
  return undefined;
}

async function tryCapabilities(conversation: Conversation): Promise<Conduct['capabilities']> {
  const { listing, isModern } = conversation;
  const listsTasks = !isModern && dig(listing.capabilities, 'tasks', 'list');
  const trials: [string, string, JsonObject | undefined][] = [
    ['logging', 'logging/setLevel', isModern ? undefined : { level: 'info' }],
    ['completions', 'completion/complete', completionParams(listing)],
    ['tasks', 'tasks/list', listsTasks ? {} : undefined],
  ];
  const answers: Conduct['capabilities'] = [];
  for (const [capability, method, params] of trials) {
    const reply = params && declares(listing, capability) && (await ask(conversation, method, params));
    if (reply) answers.push({ capability, method, answer: answerOf(reply) });
  }
  return answers;
}

/** Asks what tests the protocol rather than any tool. Under `--calls none` that is list requests alone. */
export async function probeConduct(conversation: Conversation): Promise<void> {
  const { run, listing, isModern } = conversation;
  const { conduct } = listing;
  run.progress('Testing the protocol');
  const method = workingListMethod(listing);
  if (method) await varyRequests(conversation, method);
  if (method && isModern && run.link) conduct.wrongHeaders = await sendWrongHeaders(conversation, method);
  // On stdio the official SDK looks at the version of a connection's first request only.
  if (method && isModern && run.link) conduct.futureVersion = await askInFutureVersion(conversation, method);
  if (run.options.calls === 'none') return;
  conduct.capabilities = await tryCapabilities(conversation);
  const reply = await ask(conversation, UNKNOWN_METHOD, {});
  if (reply) conduct.unknownMethod = answerOf(reply);
}
