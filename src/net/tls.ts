import { once } from 'node:events';
import { isIP, type Socket } from 'node:net';
import tls from 'node:tls';

/** Runs the TLS handshake over a connected socket, checking the certificate against the host name. */
export async function secure(socket: Socket, hostname: string, ca: string | undefined, signal: AbortSignal) {
  const secured = tls.connect({
    socket,
    host: hostname,
    servername: isIP(hostname) ? undefined : hostname.replace(/\.$/, ''),
    ca: ca === undefined ? undefined : [...tls.rootCertificates, ca],
    ALPNProtocols: ['http/1.1'],
    // Said outright, so that NODE_TLS_REJECT_UNAUTHORIZED can't turn a bad certificate into a pass.
    rejectUnauthorized: true,
  });
  secured.on('error', () => socket.destroy());
  try {
    await once(secured, 'secureConnect', { signal });
    return secured;
  } catch (error) {
    secured.destroy();
    throw error;
  }
}
