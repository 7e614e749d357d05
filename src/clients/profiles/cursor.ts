import { defineProfile } from '../profile.js';

export const cursor = defineProfile({ id: 'cursor', title: 'cursor', notCheckable: [] }, {});
