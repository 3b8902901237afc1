// Staff say which message they last read, so that they never act over one that they have not.
import { GuichetError } from "../errors.ts";
import type { Events } from "../journal/events.ts";
import { type Message, messagesOf } from "./turn.ts";

/** Throws `unseen_message` if a message that `matters` came after the one numbered `seen`. */
export function requireSeen(events: Events, seen: number | undefined, matters: (message: Message) => boolean): void {
  if (seen !== undefined && messagesOf(events, seen + 1).some(matters))
    throw new GuichetError("unseen_message", "a message has come since the last one that you read");
}

export function isNotBy(staff: string): (message: Message) => boolean {
  return ({ by, name }) => by !== "staff" || name !== staff;
}
