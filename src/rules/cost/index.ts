import type { Rule } from '../rule.js';
import { largeManifest } from './large-manifest.js';
import { largeTool } from './large-tool.js';

export const costRules: Rule[] = [largeManifest, largeTool];
