/** Unicode's stream-safe format allows this many, and no script needs more. */
const MOST_MARKS = 30;
/** In a shorter text, no run of marks takes long. */
const LONG_TEXT = 1_000;

let marks: RegExp | undefined;

/** `String.normalize`, which sorts each run of combining marks in quadratic time. A long run is shortened first. */
export function normalize(text: string, form: 'NFD' | 'NFKC'): string {
  if (text.length < LONG_TEXT || !/[^\0-\u02ff]{30}/.test(text)) return text.normalize(form);
  marks ??= /[\p{M}\uff9e\uff9f]{1,1000}/gu;
  let end = -1;
  const shortened = text.replace(marks, (run, start: number) => {
    const continues = start === end;
    end = start + run.length;
    return continues ? '' : run.length > MOST_MARKS ? [...run].slice(0, MOST_MARKS).join('') : run;
  });
  return shortened.normalize(form);
}
