import { defineProfile } from '../profile.js';

export const geminiApi = defineProfile({ id: 'gemini-api', title: 'gemini-api', notCheckable: [] }, {});
