// What the console reads from a conversation's messages.
import { correspondentOf } from "../../lib/format.ts";
import type { Conversation, Message } from "../../lib/types.ts";
import { t } from "../../words/index.ts";

export function authorOf({ by, name }: Message, conversation: Conversation): string {
  if (by === "user") return correspondentOf(conversation);
  return by === "staff" ? (name ?? "") : t.speakers[by];
}

export function lastMessageId({ messages }: Conversation): number {
  return messages.at(-1)?.id ?? 0;
}

/** A notice from Guichet, such as that a refund was paid, is no answer. */
export function isUnanswered({ messages, waiting_since: waitingSince }: Conversation): boolean {
  return waitingSince !== null || messages.findLast(({ by }) => by !== "code")?.by === "user";
}
