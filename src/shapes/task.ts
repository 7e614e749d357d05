import { type Fields, integer, nullable, oneOf, string } from './shape.js';

/** The state of a task. Only 2025-11-25 has tasks in the core protocol. */
export const taskFields: Fields = {
  taskId: string,
  status: oneOf('working', 'input_required', 'completed', 'failed', 'cancelled'),
  'statusMessage?': string,
  createdAt: string,
  lastUpdatedAt: string,
  ttl: nullable(integer),
  'pollInterval?': integer,
};
