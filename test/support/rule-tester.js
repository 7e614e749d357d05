import { describe, expect, it } from 'vitest';

/**
 * Runs a rule's two tables. `given` is evidence, or a function that gathers it.
 *   fires: { title: [given, ...expectedHits] }   a RegExp in an expected hit matches that field
 *   quiet: { title: given }
 */
export function testRule(rule, { fires, quiet }) {
  const hitsFor = async (given) => {
    const evidence = typeof given === 'function' ? await given() : given;
    // Through JSON, as on replay.
    return [...rule.find(JSON.parse(JSON.stringify(evidence)))].map((hit) => ({ severity: rule.severity, ...hit }));
  };
  const withMatchers = (hit) =>
    Object.fromEntries(
      Object.entries(hit).map(([key, value]) => [key, value instanceof RegExp ? expect.stringMatching(value) : value]),
    );
  if (Object.keys(fires).length === 0 || Object.keys(quiet).length === 0) {
    throw new Error(`${rule.id} needs a case that fires and one that stays quiet`);
  }

  describe(rule.id, () => {
    for (const [title, [given, ...expected]] of Object.entries(fires)) {
      it(`fires: ${title}`, async () => {
        expect(expected).not.toEqual([]);
        expect(await hitsFor(given)).toMatchObject(expected.map(withMatchers));
      });
    }
    for (const [title, given] of Object.entries(quiet)) {
      it(`quiet: ${title}`, async () => expect(await hitsFor(given)).toEqual([]));
    }
  });
}
