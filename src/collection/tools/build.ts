import type { Api, ApiTool, Operation } from '../../model/api.js';
import { effectOf } from './effect.js';
import { inputsOf } from './inputs.js';
import { nameTools, routeOf, titleOf } from './names.js';
import { createScreen } from './screen.js';

function describe(operation: Operation, title: string): string {
  const [folder] = operation.folders.slice(-1);
  const lead = operation.description || `${title}${folder ? ` (${folder})` : ''}`;
  return `${lead}\n\nHTTP request: ${routeOf(operation)}`;
}

/** One tool a request, in the order of the file. */
export function buildTools({ operations, variables }: Api, credentials: string[]): ApiTool[] {
  const screen = createScreen(credentials);
  const requests = operations.map((operation) => ({ operation, ...effectOf(operation) }));
  return nameTools(requests, screen).map(({ name, naming, operation, readOnly, destructive, readsAsWrite }) => {
    const { inputSchema, inputs } = inputsOf(operation, variables, screen);
    const title = titleOf(operation, screen);
    const definition = {
      name,
      title,
      description: screen.text(describe(operation, title)),
      inputSchema,
      annotations: { readOnlyHint: readOnly, destructiveHint: destructive, openWorldHint: true },
    };
    return { name, definition, operation, inputs, naming, readsAsWrite };
  });
}
