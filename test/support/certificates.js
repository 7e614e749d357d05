// A test authority, made at run time so that the repository holds no private key and no date goes stale.
import { generateKeyPairSync, randomBytes, sign, X509Certificate } from 'node:crypto';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { onTestFinished } from 'vitest';
import { listen } from '../net/servers.js';
import { serveScript } from '../servers/scripted-http.js';
import { evidenceOf } from './live.js';
import { scratchFolder } from './scratch.js';

function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = body;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts) => der(0x30, ...parts);
const objectId = (hex) => der(0x06, Buffer.from(hex, 'hex'));
const ID = {
  ecdsaWithSha256: objectId('2a8648ce3d040302'),
  commonName: objectId('550403'),
  basicConstraints: objectId('551d13'),
  alternativeNames: objectId('551d11'),
  extendedKeyUsage: objectId('551d25'),
  clientAuthentication: objectId('2b06010505070302'),
  authorityAccess: objectId('2b06010505070101'),
  caIssuers: objectId('2b06010505073002'),
};
const extension = (id, ...values) => sequence(id, der(0x04, sequence(...values)));
const nameOf = (name) => sequence(der(0x31, sequence(ID.commonName, der(0x0c, name))));
const hostOf = (host) => (/^[\d.]+$/.test(host) ? der(0x87, host.split('.').map(Number)) : der(0x82, host));

function daysFromNow(days) {
  const digits = new Date(Date.now() + days * 86_400_000).toISOString().replace(/\D/g, '');
  return der(0x17, `${digits.slice(2, 14)}Z`);
}

/** Self-signed without an `issuer`. `days` is its validity, counted from now. */
export function certificate({ name = 'test server', issuer, days = [-30, 60], ...traits } = {}) {
  const { hosts = ['127.0.0.1', 'localhost'], isAuthority, forClients, linksToIssuer } = traits;
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const extensions = [
    isAuthority
      ? extension(ID.basicConstraints, der(0x01, [0xff]))
      : extension(ID.alternativeNames, ...hosts.map(hostOf)),
    forClients && extension(ID.extendedKeyUsage, ID.clientAuthentication),
    linksToIssuer && extension(ID.authorityAccess, sequence(ID.caIssuers, der(0x86, 'http://127.0.0.1/issuer.der'))),
  ];
  const signed = sequence(
    der(0xa0, der(0x02, [2])),
    der(0x02, [1], randomBytes(8)),
    sequence(ID.ecdsaWithSha256),
    nameOf(issuer?.name ?? name),
    sequence(...days.map(daysFromNow)),
    nameOf(name),
    publicKey.export({ type: 'spki', format: 'der' }),
    der(0xa3, sequence(...extensions.filter(Boolean))),
  );
  const key = privateKey.export({ type: 'pkcs8', format: 'pem' });
  const signature = der(0x03, [0], sign('sha256', signed, issuer?.key ?? key));
  return { name, key, cert: new X509Certificate(sequence(signed, sequence(ID.ecdsaWithSha256), signature)).toString() };
}

export const authority = (name, traits) => certificate({ name, isAuthority: true, days: [-900, 900], ...traits });

export const ROOT = authority('Test Root');
export const INTERMEDIATE = authority('Test Intermediate', { issuer: ROOT });

/** A server's certificate and the intermediate, as a sound server sends them. */
export const chainOf = (traits) => [certificate({ issuer: INTERMEDIATE, ...traits }), INTERMEDIATE];

/** A file for --ca, for the length of one test. */
export const authorityFile = ({ cert } = ROOT) => join(scratchFolder({ 'ca.pem': cert }), 'ca.pem');

/** A scripted server behind TLS, for the length of one test. `received` is every byte that came through. */
export async function serveOverTls(chain = chainOf(), script = {}, tlsOptions = {}) {
  const plain = await serveScript(script);
  onTestFinished(plain.close);
  const received = [];
  const identity = { key: chain[0].key, cert: chain.map(({ cert }) => cert).join('') };
  const front = createServer({ ...identity, ...tlsOptions }, (socket) => {
    const inner = connect(new URL(plain.url).port, '127.0.0.1').on('error', () => socket.destroy());
    socket.on('data', (bytes) => received.push(bytes)).on('error', () => {});
    socket
      .on('close', () => inner.destroy())
      .pipe(inner)
      .pipe(socket);
  });
  const { port } = await listen(front);
  return { url: `https://127.0.0.1:${port}/mcp`, requests: plain.requests, received };
}

/** Like `overHttp`. `trust` is the certificate given as --ca, or null for none. */
export const overTls =
  (chain, { trust = ROOT, script, tlsOptions, ...flags } = {}) =>
  async () => {
    const { url } = await serveOverTls(chain, script, tlsOptions);
    return evidenceOf(url, { calls: 'none', ...(trust && { ca: authorityFile(trust) }), ...flags });
  };
