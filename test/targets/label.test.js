import { expect, it } from 'vitest';
import { commandLabel } from '../../src/targets/label.js';

it.each([
  [['--password', 'pw1'], "--password '[masked]'"],
  [['--password', 'pw1=x'], "--password '[masked]'"],
  [['--token=t1'], "'--token=[masked]'"],
  [['postgres://me:pw3@localhost/app'], "'postgres://me:[masked]@localhost/app'"],
  [['https://me:pw@example.com/mcp?key=1'], 'https://example.com/mcp'],
  [['-c', 'API_KEY=x node other.js'], "-c 'API_KEY=x node other.js'"],
  [['--port', '3000', '--password', '--verbose'], '--port 3000 --password --verbose'],
])('shows the arguments %j with no short credential', (args, shown) => {
  expect(commandLabel(['server', ...args])).toBe(`server ${shown}`);
});
