import { defineProfile } from '../profile.js';

export const anthropicApi = defineProfile({ id: 'anthropic-api', title: 'anthropic-api', notCheckable: [] }, {});
