import { writeFileSync } from 'node:fs';
import { RULES } from '../../src/rules/index.js';
import { rulesPage } from './rules-page.js';

writeFileSync('docs/rules.md', rulesPage(RULES));
