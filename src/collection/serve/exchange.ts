/** A request that was sent, or that we tried to send. */
export interface Attempt {
  method: string;
  url: string;
  ms: number;
  status: number | null;
}

export interface Answer extends Attempt {
  status: number;
  statusText: string;
  contentType: string;
  location?: string;
  body: Buffer;
}

/** Ends a call with a tool error. The message is for the agent. */
export class CallError extends Error {
  constructor(
    message: string,
    readonly attempt?: Attempt,
  ) {
    super(message);
  }
}

export function notSent(reason: string): CallError {
  return new CallError(`Nothing was sent. ${reason}`);
}
