import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { expect, it } from 'vitest';
import { mcproof, run } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { interopTool } from './tools.js';

const ODD = 'a <b> & "c" ]]> {0} [d](e)\n\u0000\u001b\uffff\ud800';
const FILES = {
  'odd tools.json': { serverInfo: { name: ODD }, tools: [{ name: ODD, inputSchema: { type: 'object' } }] },
  'waivers.json': { waivers: [{ rule: 'tool/no-description', reason: ODD.replace('\0', ''), expires: '2999-01-01' }] },
};
const URI_CHARACTERS = /^(?:[\w.~:/?#@!$&'()*+,;=-]|%[\dA-F]{2})*$/i;

function sarifErrors(log) {
  // The schema is draft 4, but besides these two it has no keyword that draft 7 reads differently.
  const { $schema, id, ...schema } = JSON.parse(readFileSync(interopTool('schemas/sarif-2.1.0-rtm.5.json'), 'utf8'));
  const uri = (text) => URI_CHARACTERS.test(text) && URL.canParse(text);
  const formats = { uri, 'uri-reference': URI_CHARACTERS, 'date-time': true };
  const validate = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(schema);
  return validate(log) ? [] : validate.errors;
}

it.each([
  ['the demo', ['demo', '--client=all']],
  ['odd text and a waiver', ['--manifest', 'odd tools.json', '--settings', 'waivers.json']],
  ['an untested server', ['--', './missing']],
])('SARIF and JUnit match their public schemas: %s', async (_, args) => {
  const cwd = scratchFolder(FILES);
  const outputs = ['--junit', 'junit.xml', '--sarif', 'log.sarif'];
  await mcproof(args[0] === 'demo' ? [...args, ...outputs] : [...outputs, ...args], { cwd });

  const log = JSON.parse(readFileSync(join(cwd, 'log.sarif'), 'utf8'));
  expect(sarifErrors(log)).toEqual([]);
  log.runs[0].results[0].level = 'warn';
  expect(sarifErrors(log)).not.toEqual([]);

  const xmllint = [
    interopTool('validators/bin/xmllint'),
    '--noout',
    '--schema',
    interopTool('schemas/jenkins-junit.xsd'),
  ];
  expect(await run([...xmllint, 'junit.xml'], { cwd })).toMatchObject({ code: 0, stderr: 'junit.xml validates\n' });
  writeFileSync(join(cwd, 'spoilt.xml'), readFileSync(join(cwd, 'junit.xml'), 'utf8').replace('classname', 'class'));
  expect((await run([...xmllint, 'spoilt.xml'], { cwd })).stderr).toContain('fails to validate');
});
