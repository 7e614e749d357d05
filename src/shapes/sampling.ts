import type { Revision } from '../model/revision.js';
import { metaField, priority, role, strings } from './common.js';
import { mediaBlocks, toolOutputFields } from './content.js';
import { tool } from './items.js';
import {
  anyObject,
  arrayOf,
  type Fields,
  integer,
  number,
  object,
  oneOf,
  type Shape,
  string,
  tagged,
} from './shape.js';

const modelPreferences = object({
  'hints?': arrayOf(object({ 'name?': string })),
  'costPriority?': priority,
  'speedPriority?': priority,
  'intelligencePriority?': priority,
});

function samplingMessage(revision: Revision): Shape {
  if (revision < '2025-11-25') return object({ role, content: tagged('type', mediaBlocks(revision)) });
  const block = tagged('type', {
    ...mediaBlocks(revision),
    tool_use: object({ id: string, name: string, input: anyObject, ...metaField(revision) }),
    tool_result: object({ toolUseId: string, ...toolOutputFields(revision), ...metaField(revision) }),
  });
  const blocks = arrayOf(block);
  return object({ role, content: (value) => (Array.isArray(value) ? blocks : block)(value), ...metaField(revision) });
}

/** The params of `sampling/createMessage`. */
export function samplingFields(revision: Revision): Fields {
  const withTools = revision >= '2025-11-25';
  return {
    maxTokens: integer,
    'systemPrompt?': string,
    'includeContext?': oneOf('none', 'thisServer', 'allServers'),
    'temperature?': number,
    'stopSequences?': strings,
    'metadata?': anyObject,
    'modelPreferences?': modelPreferences,
    'toolChoice?': withTools && object({ 'mode?': oneOf('auto', 'required', 'none') }),
    'tools?': withTools && arrayOf(tool(revision)),
    messages: arrayOf(samplingMessage(revision)),
  };
}
