import { defineProfile } from '../profile.js';

export const claudeDesktop = defineProfile({ id: 'claude-desktop', title: 'claude-desktop', notCheckable: [] }, {});
