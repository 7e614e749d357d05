import { defineProfile } from '../profile.js';

export const claude = defineProfile({ id: 'claude', title: 'claude', notCheckable: [] }, {});
