import { defineProfile } from '../profile.js';

export const chatgpt = defineProfile({ id: 'chatgpt', title: 'chatgpt', notCheckable: [] }, {});
