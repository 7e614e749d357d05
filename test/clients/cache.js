// A client takes seconds to start, so what it did is kept until the client, its settings or the fixture change.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fromRoot } from '../support/cli.js';
import { observe } from './observe.js';

const withSource = (_, value) => (typeof value === 'function' ? String(value) : value);

export async function observation(client, { title: _, ...fixture }) {
  const settings = client.setUp({ api: '', server: { url: '' }, home: '' });
  const hash = createHash('sha256').update(JSON.stringify([fixture, settings], withSource));
  const file = fromRoot(`.clients/observed/${client.id}-${client.version}/${hash.digest('hex').slice(0, 16)}.json`);
  if (!process.env.MCPROOF_AFRESH && existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
  const observed = await observe(client, fixture);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(observed));
  return observed;
}
