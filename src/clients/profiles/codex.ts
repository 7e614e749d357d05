import { defineProfile } from '../profile.js';

export const codex = defineProfile({ id: 'codex', title: 'codex', notCheckable: [] }, {});
