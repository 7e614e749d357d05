import { defineProfile } from '../profile.js';

export const claudeCode = defineProfile({ id: 'claude-code', title: 'claude-code', notCheckable: [] }, {});
