import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';

function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = body;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts) => der(0x30, ...parts);
const objectId = (hex) => der(0x06, Buffer.from(hex, 'hex'));
const ECDSA_WITH_SHA256 = sequence(objectId('2a8648ce3d040302'));
const COMMON_NAME = objectId('550403');

/** Made at run time, so that the repository holds no private key and the tests need no openssl. */
export function selfSigned(hostname, { expired = false } = {}) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const name = sequence(der(0x31, sequence(COMMON_NAME, der(0x0c, hostname))));
  const validity = sequence(der(0x17, '000101000000Z'), der(0x17, expired ? '010101000000Z' : '491231000000Z'));
  const spki = publicKey.export({ type: 'spki', format: 'der' });
  const signed = sequence(der(0x02, [1]), ECDSA_WITH_SHA256, name, validity, name, spki);
  const certificate = sequence(signed, ECDSA_WITH_SHA256, der(0x03, [0], sign('sha256', signed, privateKey)));
  return {
    cert: new X509Certificate(certificate).toString(),
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
  };
}
