import { defineProfile } from '../profile.js';

export const openaiApi = defineProfile({ id: 'openai-api', title: 'openai-api', notCheckable: [] }, {});
