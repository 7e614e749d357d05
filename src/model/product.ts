import manifest from '../../package.json' with { type: 'json' };

export const PRODUCT = { name: 'mcproof', version: manifest.version };
