const ALTERED_CHARACTERS = 8;
/** A character is swapped within its ring, so that hex stays hex and base64 stays base64. */
const RINGS = ['0123456789', 'abcdef', 'ABCDEF', 'ghijklmnopqrstuvwxyz', 'GHIJKLMNOPQRSTUVWXYZ'];

/** A real token or id with its end changed: it has the form that its server expects, and only a real check can refuse it. */
export function withEndAltered(token: string): string {
  const next = (character: string) => {
    const ring = RINGS.find((each) => each.includes(character));
    return ring?.[(ring.indexOf(character) + 1) % ring.length] ?? character;
  };
  const altered = token.slice(0, -ALTERED_CHARACTERS) + token.slice(-ALTERED_CHARACTERS).replace(/./g, next);
  return altered === token ? `${token}0` : altered;
}
