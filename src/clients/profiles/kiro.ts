import { defineProfile } from '../profile.js';

export const kiro = defineProfile({ id: 'kiro', title: 'kiro', notCheckable: [] }, {});
