import { writeFileSync } from 'node:fs';
import { ALL_RULES } from '../../src/rules/index.js';
import { rulesPage } from './rules-page.js';

writeFileSync('docs/rules.md', rulesPage(ALL_RULES));
