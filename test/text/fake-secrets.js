import { createHash } from 'node:crypto';

const ALNUM = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
export const HEX = '0123456789abcdef';

/** Random-looking, but the same on every run. Keys are put together from it so that none stands in the repository. */
export function noise(length, alphabet = ALNUM, seed = '') {
  const bytes = createHash('shake256', { outputLength: length }).update(`${length}${seed}`).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join('');
}

export function webToken(claims) {
  const encode = (part) => Buffer.from(JSON.stringify(part)).toString('base64url');
  return [encode({ alg: 'HS256' }), encode(claims), noise(43)].join('.');
}

export const pemLine = (edge) => `-----${edge} RSA ${'private key'.toUpperCase()}-----`;

export const FAKE_KEYS = [
  ['AWS access key', `AKIA${noise(16).toUpperCase()}`],
  ['GitHub token', `ghp_${noise(36)}`],
  ['GitHub token', `github_pat_${noise(22)}_${noise(59)}`],
  ['GitLab token', `glpat-${noise(20)}`],
  ['OpenAI key', `sk-proj-${noise(100)}`],
  ['OpenAI-style key', `sk-${noise(48)}`],
  ['Anthropic key', `sk-ant-api03-${noise(95)}`],
  ['Google API key', `AIza${noise(35)}`],
  ['Slack token', `xoxb-${noise(12, '0123456789')}-${noise(24)}`],
  ['Stripe secret key', `sk_live_${noise(24)}`],
  ['npm token', `npm_${noise(36)}`],
  ['PyPI token', `pypi-AgE${noise(80)}`],
  ['Hugging Face token', `hf_${noise(34)}`],
  ['SendGrid key', `SG.${noise(22)}.${noise(43)}`],
  ['Twilio key', `SK${noise(32, HEX)}`],
  ['Postman key', `PMAK-${noise(24, HEX)}-${noise(34, HEX)}`],
  ['Notion token', `ntn_${noise(46)}`],
  ['Supabase token', `sbp_${noise(40, HEX)}`],
  ['JWT', webToken({ sub: 'ada' })],
  ['private key', [pemLine('BEGIN'), noise(64), noise(63), 'Ab==', pemLine('END')].join('\n')],
  ['private key', [pemLine('BEGIN'), noise(64), noise(63), pemLine('END')].join('\\n')],
];
