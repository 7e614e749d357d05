import { extname } from 'node:path';
import { LOGIN_LIMITS } from '../../model/oauth.js';
import { FORMATS } from '../../model/options.js';
import type { Settings } from '../../model/settings.js';
import {
  isBetween,
  isListOf,
  isText,
  type Kind,
  kind,
  oneOf,
  PATH,
  SHARED_KINDS,
  SWITCH,
  TEXT,
  TEXTS,
} from '../options/kinds.js';

export const VERSION = 1;

export const TARGET_KEYS = ['url', 'command', 'manifest', 'config', 'targets'] as const;
export const CREDENTIAL_KEYS = [
  'header',
  'oauth',
  'clientCredentials',
  'clientId',
  'issuer',
  'clientSecretEnv',
  'tokenAuthMethod',
  'scope',
  'callbackPort',
  'oauthTimeout',
] as const;
/** A checked-out file must not be able to run destructive tools, or to write over any file it likes. */
export const FLAGS_ONLY = [
  'allowDestructive',
  'beforeInstall',
  'installed',
  'yes',
  'against',
  'replay',
  'open',
  'output',
  'summary',
  'record',
  'saveBaseline',
  'saveFailures',
  'outDir',
  'resume',
  'shard',
];

const wholeUpTo = (most: number) =>
  kind(`a whole number from 1 to ${most}`, (value) => Number.isInteger(value) && isBetween(value, 1, most));
const pathEndingIn = (extension: string) =>
  kind(`a path that ends in ${extension}`, (value) => isText(value) && extname(value) === extension);
const LONGEST_LOGIN = LOGIN_LIMITS.longestWaitMs / 1000;

export const SETTING_KINDS: Record<keyof Settings, Kind> = {
  ...SHARED_KINDS,
  $schema: TEXT,
  schemaVersion: kind(`${VERSION}`, (value) => value === VERSION),
  url: TEXT,
  config: kind(
    'a path, or an array of them',
    (value) => isText(value) || (isListOf(value, isText) && value.length > 0),
  ),
  server: TEXTS,
  targets: PATH,
  concurrency: wholeUpTo(256),
  perHost: wholeUpTo(256),
  calls: {
    ...oneOf(['none', 'read-only', 'owner']),
    expected: 'none, read-only or owner. Only --calls can go further',
  },
  oauth: SWITCH,
  callbackPort: wholeUpTo(65_535),
  oauthTimeout: kind(`a number of seconds, at most ${LONGEST_LOGIN}`, (value) =>
    isBetween(value, 0.001, LONGEST_LOGIN),
  ),
  history: SWITCH,
  historyDir: PATH,
  format: oneOf(FORMATS),
  verbose: SWITCH,
  html: pathEndingIn('.html'),
  junit: pathEndingIn('.xml'),
  sarif: pathEndingIn('.sarif'),
};
