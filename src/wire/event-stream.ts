import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { LIMITS, LimitError } from '../model/limits.js';
import { clip } from '../model/phrases.js';
import { decodeMessages, decodeText, looksLikeReply } from './decode.js';
import { type Carrier, EXCERPT_LENGTH, type Inbox } from './transport.js';

const UTF8_MARK = /^\xef\xbb\xbf/;

export interface EventListener {
  event(event: EventSourceMessage): void;
  retry?(ms: number): void;
}

/** Reads server-sent events to the end of the body. Each event's `data` holds its bytes, one to a character. */
export async function readEvents(body: AsyncIterable<Buffer>, listener: EventListener): Promise<void> {
  let bytesSinceEvent = 0;
  let first = true;
  const parser = createParser({
    onEvent(event) {
      bytesSinceEvent = 0;
      listener.event(event);
    },
    onRetry: (ms) => listener.retry?.(ms),
  });
  for await (const chunk of body) {
    bytesSinceEvent += chunk.length;
    if (bytesSinceEvent > LIMITS.messageBytes) throw new LimitError('messageBytes');
    // Decoding here would hide invalid UTF-8.
    const raw = chunk.toString('latin1');
    parser.feed(first ? raw.replace(UTF8_MARK, '') : raw);
    first = false;
  }
}

export function eventBytes({ data }: EventSourceMessage): Buffer {
  return Buffer.from(data, 'latin1');
}

/** Hands over a `message` event. Other events, and empty ones that only prime a stream, mean nothing to MCP. */
export function deliverEvent(event: EventSourceMessage, inbox: Inbox, carrier?: Carrier): void {
  if ((event.event ?? 'message') !== 'message' || event.data.trim() === '') return;
  const { text, faults } = decodeText(eventBytes(event));
  for (const fault of faults) inbox.fault(fault);
  const decoded = decodeMessages(text);
  if (decoded) {
    inbox.receive(decoded, carrier);
    return;
  }
  inbox.fault({ kind: 'invalid-json', text: clip(text, EXCERPT_LENGTH) });
  if (looksLikeReply(text)) inbox.lost({ kind: 'unreadable' });
}
