import { UsageError } from '../model/usage-error.js';
import { splitCommand } from '../targets/command.js';
import { input, inputLines } from './runner.js';

function furtherWords(): string[] {
  try {
    return splitCommand(input('args'));
  } catch {
    throw new UsageError('args has a quote that is never closed');
  }
}

/** mcproof's arguments for the action's inputs. A value shares a word with its flag, so it can't pass for another flag. */
export function checkArguments(reportFile: string): string[] {
  const further = furtherWords();
  const ours = further.includes('--') ? further.slice(0, further.indexOf('--')) : further;
  if (ours.some((word) => /^(?:-v*o|--(?:output|format)(?:=|$))/.test(word)))
    throw new UsageError('args can\'t have --output or --format. The JSON report is at the "report" output');
  if (!['true', 'false'].includes(input('comment'))) throw new UsageError('comment should be true or false');
  const values = {
    url: [input('url')],
    stdio: [input('command')],
    config: inputLines('config'),
    header: inputLines('headers'),
    'fail-under': [input('fail-under')],
    baseline: [input('baseline')],
  };
  return [
    'check',
    '--json',
    `--output=${reportFile}`,
    // The history would be written into the workspace.
    ...(ours.some((word) => word.startsWith('--history-dir')) ? [] : ['--no-history']),
    ...Object.entries(values).flatMap(([flag, all]) => all.filter(Boolean).map((value) => `--${flag}=${value}`)),
    ...further,
  ];
}
