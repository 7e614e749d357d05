import picomatch from 'picomatch';

export function matchesGlob(name: string, glob: string): boolean {
  return name === glob || (glob !== '' && picomatch.isMatch(name, glob, { bash: true, dot: true }));
}
