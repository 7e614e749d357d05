import { defineProfile } from '../profile.js';

export const windsurf = defineProfile({ id: 'windsurf', title: 'windsurf', notCheckable: [] }, {});
