/** About `count` tokens. */
export const filler = (count) => ' word'.repeat(count);

export const described = (count) => ({ type: 'string', description: filler(count) });
