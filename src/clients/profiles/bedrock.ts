import { defineProfile } from '../profile.js';

export const bedrock = defineProfile({ id: 'bedrock', title: 'bedrock', notCheckable: [] }, {});
