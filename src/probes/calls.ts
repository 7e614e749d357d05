import type { Call } from '../model/calls.js';
import { groupBy } from '../model/group-by.js';
import { verdictOf } from '../rules/call/verdict.js';
import { matchesGlob } from '../text/glob.js';
import { sendBadInputs } from './bad-inputs.js';
import { type AllowedTool, allowTool, checkGivenArguments, toolsByName } from './call-plan.js';
import { Caller } from './caller.js';
import type { Conversation } from './conversation.js';
import { ToolFuzzer } from './fuzz.js';
import { GoodInputs } from './good-inputs.js';
import { readSamples } from './reads.js';
import { callSavedExamples } from './saved-examples.js';
import { askForUnknowns } from './unknown-names.js';

/** After these, other input would only show the same thing again. */
const DEAD_ENDS = ['crashed', 'hung', 'unknown-tool', 'unjudged'];

function allowedTools({ run, listing, isModern }: Conversation): AllowedTool[] {
  const { evidence, options } = run;
  const tools = toolsByName(listing.lists.tools?.items ?? []);
  checkGivenArguments(tools, options.args, !listing.lists.tools?.stop);
  const names = [...tools.keys()];
  evidence.idleGlobs = [...options.only, ...options.skip].filter(
    (glob) => !names.some((name) => matchesGlob(name, glob)),
  );
  return [...tools].flatMap(([name, definitions]) => {
    const tool = allowTool(name, definitions, options, isModern && run.link !== undefined);
    if ('definition' in tool) return tool;
    evidence.skips.push(tool);
    return [];
  });
}

/** Each tool with the good call that its other inputs are varied from: one that worked, if there is one. */
function startingPoints(tools: AllowedTool[], calls: Call[]): [AllowedTool, Call][] {
  const callsOf = groupBy(calls, ({ tool }) => tool);
  return tools.flatMap((tool): [AllowedTool, Call][] => {
    const own = callsOf.get(tool.name) ?? [];
    const usable = own.filter(
      (call) => !DEAD_ENDS.includes(verdictOf(call)) && !call.thenEnded && call.outcome.kind !== 'needs-client',
    );
    const best = usable.find((call) => verdictOf(call) === 'worked') ?? usable[0];
    return best && !own.some(({ outcome }) => outcome.kind === 'timeout') ? [[tool, best]] : [];
  });
}

/** Everything that makes a server do work, good inputs first. Under `--calls none` it only notes why nothing was called. */
export async function exercise(conversation: Conversation): Promise<void> {
  const { evidence, options } = conversation.run;
  const tools = allowedTools(conversation);
  if (options.calls === 'none') return;
  const caller = new Caller(conversation);
  if (options.savedExamplesOnly) return callSavedExamples(caller, tools);
  await new GoodInputs(caller).callAll(tools);
  await readSamples(conversation);
  const starts = startingPoints(tools, evidence.calls);
  for (const [tool, good] of starts) await sendBadInputs(caller, tool, good);
  await askForUnknowns(conversation);
  if (!options.fuzz) return;
  evidence.fuzz = { seed: options.fuzz.seed, cases: 0 };
  for (const [tool, good] of starts) await new ToolFuzzer(caller, tool, good).fuzz(options.fuzz);
}
