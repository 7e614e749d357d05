import type { Rule } from '../rule.js';
import { addressRefused } from './address-refused.js';
import { commandNotFound } from './command-not-found.js';
import { commandOffPath } from './command-off-path.js';
import { connectionRefused } from './connection-refused.js';
import { connectionTimeout } from './connection-timeout.js';
import { dnsFailure } from './dns-failure.js';
import { firewall } from './firewall.js';
import { handshakeRefused } from './handshake-refused.js';
import { loginRequired } from './login-required.js';
import { noAnswer } from './no-answer.js';
import { noCommonVersion } from './no-common-version.js';
import { noExitOnEof } from './no-exit-on-eof.js';
import { notMcp } from './not-mcp.js';
import { orphanedChildren } from './orphaned-children.js';
import { slowStart } from './slow-start.js';
import { startFailure } from './start-failure.js';
import { unexpectedExit } from './unexpected-exit.js';
import { unreachable } from './unreachable.js';
import { webPage } from './web-page.js';
import { wrongPath } from './wrong-path.js';

export const connectRules: Rule[] = [
  addressRefused,
  commandNotFound,
  commandOffPath,
  connectionRefused,
  connectionTimeout,
  dnsFailure,
  firewall,
  handshakeRefused,
  loginRequired,
  noAnswer,
  noCommonVersion,
  noExitOnEof,
  notMcp,
  orphanedChildren,
  slowStart,
  startFailure,
  unexpectedExit,
  unreachable,
  webPage,
  wrongPath,
];
