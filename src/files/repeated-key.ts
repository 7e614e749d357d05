import { quote } from '../model/phrases.js';
import { findSecrets } from '../text/secrets.js';
import { FileProblem } from './place.js';
import type { Reading } from './reading.js';

export function repeatedKey(file: string, key: string, line: number, { onRepeatedKey }: Reading): void {
  const name = /^[\w$./{} -]{1,60}$/.test(key) && findSecrets(key).length === 0 ? quote(key) : 'a key';
  if (!onRepeatedKey) throw new FileProblem(file, `${name} is given twice, so one value would be lost`, line);
  onRepeatedKey(`${file}, line ${line}: ${name} is given twice. Of such keys, only the last value was read.`);
}
