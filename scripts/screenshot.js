// Makes docs/images/report.png from the demo's HTML report.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchChromium } from '../test/browser/chromium.js';
import { fromRoot } from './paths.js';

const WIDTH = 1152;

function demoPage() {
  const folder = mkdtempSync(join(tmpdir(), 'mcproof-screenshot-'));
  try {
    spawnSync(process.execPath, [fromRoot('dist/mcproof.js'), 'demo', '--html', 'page.html'], { cwd: folder });
    return readFileSync(join(folder, 'page.html'), 'utf8');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 1200 } });
  await page.setContent(demoPage());
  // The findings come next, and their commands hold this machine's paths.
  const { y, height } = await page.locator('#clients .entries').first().boundingBox();
  const clip = { x: 0, y: 0, width: WIDTH, height: y + height + 10 };
  await page.screenshot({ path: fromRoot('docs/images/report.png'), clip, fullPage: true });
} finally {
  await browser.close();
}
