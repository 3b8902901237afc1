// A conversation has a greatest length, far above real use. It bounds what one can cost to load, show and index.
import { folded, GuichetError, type JournalEvent } from "../runtime/index.ts";
import type { Config } from "./config.ts";

const USUAL_MAX_MESSAGES = 2_500;
const MAX_CHARS = 1_000_000;

const writtenByCustomer = folded(
  () => ({ messages: 0, chars: 0 }),
  (written, event) =>
    event.type === "message" ? { messages: written.messages + 1, chars: written.chars + event.text.length } : written,
);

export function isFull(events: readonly JournalEvent[], { limits }: Config): boolean {
  const { messages, chars } = writtenByCustomer(events);
  return messages >= (limits.conversation_messages ?? USUAL_MAX_MESSAGES) || chars >= MAX_CHARS;
}

export function requireRoom(events: readonly JournalEvent[], config: Config): void {
  if (isFull(events, config))
    throw new GuichetError("conversation_full", "this conversation has reached its greatest length: open a new one");
}
