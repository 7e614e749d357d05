import type { Rule } from '../rule.js';
import { byteOrderMark } from './byte-order-mark.js';
import { duplicateKey } from './duplicate-key.js';
import { idMismatch } from './id-mismatch.js';
import { invalidJson } from './invalid-json.js';
import { invalidUtf8 } from './invalid-utf8.js';
import { limitReached } from './limit-reached.js';
import { malformedMessage } from './malformed-message.js';
import { nonFiniteNumber } from './non-finite-number.js';
import { strayStdout } from './stray-stdout.js';
import { unflushedOutput } from './unflushed-output.js';
import { unsolicitedReply } from './unsolicited-reply.js';
import { wrongFraming } from './wrong-framing.js';

export const wireRules: Rule[] = [
  byteOrderMark,
  duplicateKey,
  idMismatch,
  invalidJson,
  invalidUtf8,
  limitReached,
  malformedMessage,
  nonFiniteNumber,
  strayStdout,
  unflushedOutput,
  unsolicitedReply,
  wrongFraming,
];
