import { defineProfile } from '../profile.js';

export const geminiCli = defineProfile({ id: 'gemini-cli', title: 'gemini-cli', notCheckable: [] }, {});
