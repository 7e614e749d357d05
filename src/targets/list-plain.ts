import type { Target } from '../model/target.js';
import { UsageError } from '../model/usage-error.js';
import { commandTarget, splitCommand } from './command.js';
import { isForeign } from './list-kind.js';
import { looksLikeUrl, urlTarget } from './url.js';

const QUOTED_OR_COMMENT = /("(?:[^"\\]|\\.)*"|'[^']*'|\\.)|\s+#.*/g;
const WITHOUT_SCHEME = /^(?:[\w-]+\.)+(?:[a-z]{2,}|\d+)(?::\d+(?:\/|$)|\/)\S*$/i;
const SHELL_OPERATOR = /(?:^|\s)(?:\|\|?|&&?|\d?>\S*|<)(?:\s|$)|;(?:\s|$)/;

function fromUrl(address: string): Target {
  if (/\s|[,;]$|[,;]https?:/.test(address))
    throw new UsageError('something follows the URL. A line holds one server, and names and headers need a JSON line');
  return urlTarget(address, []);
}

/** A URL, or a command line. No message repeats the line, since it may hold a credential. */
export function plainTarget(line: string): Target {
  if (isForeign(line))
    throw new UsageError('it reads as text. Start a comment with #, or give a command as {"command": "…"}');
  const text = line.replace(QUOTED_OR_COMMENT, '$1');
  if (/\$(?:\{\w|[A-Z_]{2})/.test(text.replace(/'[^']*'/g, '')))
    throw new UsageError('variables are filled in only in a JSON line');
  const bare = text.replace(/^(["'])(.*)\1$/, '$2');
  if (looksLikeUrl(bare)) return fromUrl(bare);
  if (WITHOUT_SCHEME.test(bare)) throw new UsageError('a URL should start with http:// or https://');
  if (SHELL_OPERATOR.test(text.replace(QUOTED_OR_COMMENT, '""')))
    throw new UsageError("it needs a shell, and none is run. Write it as sh -c '…'");
  return commandTarget(splitCommand(text), { env: [], cleanEnv: true });
}
