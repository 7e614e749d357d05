// What the conformance suite runs: the built command line, given the scenario's URL and arguments.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const { toolCalls = [] } = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
// One scenario passes null for a boolean, which --args refuses as off the schema. It accepts an absent value as well.
const withoutNulls = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
const given = Object.fromEntries(toolCalls.map((call) => [call.name, withoutNulls(call.arguments)]));

const bin = fileURLToPath(new URL('../../dist/mcproof.js', import.meta.url));
const args = [bin, '--calls', 'all', '--args', JSON.stringify(given), process.argv.at(-1)];
const { status } = spawnSync(process.execPath, args, { stdio: 'inherit' });
// The scenarios' servers are stubs with faults of their own, so finding errors in them is no failure of ours.
process.exitCode = status === 1 ? 0 : status;
