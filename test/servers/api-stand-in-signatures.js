// Checks signatures from their specifications, sharing no code with what makes them.
import { createHash, createHmac } from 'node:crypto';

const hash = (algorithm, text) => createHash(algorithm).update(text).digest('hex');
const hmac = (algorithm, key, text) => createHmac(algorithm, key).update(text).digest();
const encode = (text) =>
  [...Buffer.from(text)]
    .map((byte) => [String.fromCharCode(byte), byte.toString(16).toUpperCase().padStart(2, '0')])
    .map(([character, hex]) => (/[\w.~-]/.test(character) ? character : `%${hex}`))
    .join('');
const fields = (header = '') =>
  Object.fromEntries([...header.matchAll(/(\w+)=(?:"([^"]*)"|([^\s,]+))/g)].map(([, key, a, b]) => [key, a ?? b]));
const canonical = (pairs) =>
  pairs
    .map(([key, value]) => `${encode(key)}\0${encode(value)}`)
    .sort()
    .join('&')
    .replaceAll('\0', '=');

export const DIGEST = { realm: 'Users', nonce: 'n0nce-of-the-stand-in' };

/** RFC 7616, MD5. */
export function digestHolds({ method, url, headers }, { username, password }) {
  const { qop, nc, cnonce, response } = fields(headers.authorization);
  const login = hash('md5', `${username}:${DIGEST.realm}:${password}`);
  const middle = qop ? [nc, cnonce, qop] : [];
  return response === hash('md5', [login, DIGEST.nonce, ...middle, hash('md5', `${method}:${url}`)].join(':'));
}

/** RFC 5849, HMAC-SHA1 in the header. */
export function oauth1Holds({ method, path, query, headers, body }, { consumerSecret }) {
  const { realm: _, oauth_signature: signature = '', ...signed } = fields(headers.authorization);
  const form = /urlencoded/.test(headers['content-type']) ? [...new URLSearchParams(body)] : [];
  const own = Object.entries(signed).map(([key, value]) => [key, decodeURIComponent(value)]);
  const base = [method, `http://${headers.host}${path}`, canonical([...query, ...form, ...own])].map(encode).join('&');
  return decodeURIComponent(signature) === hmac('sha1', `${encode(consumerSecret)}&`, base).toString('base64');
}

/** Hawk 1, without a payload hash. */
export function hawkHolds({ method, url, headers }, { password }) {
  const { ts, nonce, mac } = fields(headers.authorization);
  const lines = ['hawk.1.header', ts, nonce, method, url, ...headers.host.split(':'), '', '', ''];
  return mac === hmac('sha256', password, lines.join('\n')).toString('base64');
}

/** AWS Signature Version 4. */
export function sigv4Holds({ method, path, query, headers, body }, { password }) {
  const { Credential = '', SignedHeaders = '', Signature } = fields(headers.authorization);
  const scope = Credential.split('/').slice(1);
  const signed = SignedHeaders.split(';').map((name) => `${name}:${headers[name]}\n`);
  const uri = path.split('/').map(encode).join('/');
  const request = [method, uri, canonical(query), signed.join(''), SignedHeaders, hash('sha256', body)].join('\n');
  const text = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope.join('/'), hash('sha256', request)].join('\n');
  const key = scope.reduce((derived, part) => hmac('sha256', derived, part), `AWS4${password}`);
  return Signature === hmac('sha256', key, text).toString('hex');
}
