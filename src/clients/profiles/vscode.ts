import { defineProfile } from '../profile.js';

export const vscode = defineProfile({ id: 'vscode', title: 'vscode', notCheckable: [] }, {});
