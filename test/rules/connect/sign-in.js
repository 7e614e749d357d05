import { overHttp } from '../../support/live.js';

/** A proxy that sends every request to its sign-in page, which answers with this status. */
export const redirectingToSignIn = (status) =>
  overHttp({
    http: (_, response, { url }) =>
      url === '/login'
        ? response.writeHead(status, { 'Content-Type': 'text/html' }).end('<html><title>Sign in</title>')
        : response.writeHead(302, { Location: '/login' }).end(),
  });
