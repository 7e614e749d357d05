import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

function findChromium() {
  const { MCPROOF_CHROMIUM, PATH = '' } = process.env;
  const candidates = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = MCPROOF_CHROMIUM || candidates.find((file) => existsSync(file));
  if (!found) throw new Error('Chromium is not on PATH. Install it, or name it in MCPROOF_CHROMIUM.');
  return found;
}

export function launchChromium() {
  // No name resolves, so that the browser's own background traffic can't leave the machine either.
  const args = ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND'];
  return chromium.launch({ executablePath: findChromium(), args });
}
