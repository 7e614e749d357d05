// Runs the steps of action.yml the way GitHub's runner does, for the expressions that the file uses.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { fromRoot, run } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

export const ACTION = parse(readFileSync(fromRoot('action.yml'), 'utf8'));
export const TOKEN = 'the-token-of-the-job';

const COMMAND_FILES = ['GITHUB_ENV', 'GITHUB_OUTPUT', 'GITHUB_PATH', 'GITHUB_STATE', 'GITHUB_STEP_SUMMARY'];

const lookUp = (path, context) => path.split('.').reduce((value, key) => value?.[key], context) ?? '';
const expand = (text, context) => String(text).replace(/\$\{\{ ([\w.-]+) \}\}/g, (_, path) => lookUp(path, context));

function shouldRun(condition, context, hasFailed) {
  if (condition === undefined) return !hasFailed;
  const [, path] = /^\$\{\{ !cancelled\(\) && ([\w.-]+) != '' \}\}$/.exec(condition);
  return lookUp(path, context) !== '';
}

function outputsIn(text) {
  const entries = text.matchAll(/^([\w-]+)(?:=([^\n]*)|<<(\S+)\n(.*?)\n\3)$/gms);
  return Object.fromEntries([...entries].map(([, name, line, , block]) => [name, line ?? block]));
}

export async function runAction(given, { cwd = scratchFolder(), event = {}, env, path = fromRoot('.') } = {}) {
  const temp = scratchFolder({ 'event.json': event });
  const context = { github: { token: TOKEN }, inputs: {}, steps: {} };
  for (const [name, input] of Object.entries(ACTION.inputs))
    context.inputs[name] = given[name] ?? expand(input.default ?? '', context);
  const result = { code: 0, log: '', summary: '', jobChanges: '' };
  for (const step of ACTION.runs.steps) {
    if (!shouldRun(step.if, context, result.code !== 0)) continue;
    const folder = scratchFolder(Object.fromEntries(COMMAND_FILES.map((name) => [name, ''])));
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    writeFileSync(join(folder, 'step.sh'), expand(step.run, context));
    const { code, stdout, stderr } = await run(
      [step.shell, '--noprofile', '--norc', '-e', '-o', 'pipefail', join(folder, 'step.sh')],
      {
        cwd,
        env: {
          NO_COLOR: '1',
          GITHUB_ACTION_PATH: path,
          GITHUB_EVENT_PATH: join(temp, 'event.json'),
          GITHUB_REPOSITORY: 'example/notes',
          GITHUB_SERVER_URL: 'https://github.example.com',
          GITHUB_RUN_ID: '1',
          RUNNER_TEMP: temp,
          RUNNER_TOOL_CACHE: temp,
          ...Object.fromEntries(COMMAND_FILES.map((name) => [name, join(folder, name)])),
          ...env,
          ...Object.fromEntries(Object.entries(step.env ?? {}).map(([name, text]) => [name, expand(text, context)])),
        },
      },
    );
    context.steps[step.id] = { outputs: outputsIn(read('GITHUB_OUTPUT')) };
    result.code ||= code;
    result.log += stdout + stderr;
    result.summary += read('GITHUB_STEP_SUMMARY');
    result.jobChanges += read('GITHUB_ENV') + read('GITHUB_PATH');
  }
  const outputs = Object.entries(ACTION.outputs).map(([name, { value }]) => [name, expand(value, context)]);
  return { ...result, outputs: Object.fromEntries(outputs) };
}
