// Which conversation a message joins. Its sender may be forged, so an address alone opens no chat.

import { DAY_MS } from "../../base/time.ts";
import type { Desk } from "../desk.ts";
import { isFull } from "../length.ts";
import { customerIn, isContactOf } from "./contact.ts";
import { bodyOf, type Inbound } from "./inbound.ts";

/** On a channel without threads, a message after this much silence starts a new conversation. */
const QUIET_MS = 7 * DAY_MS;

/** `customer` is whoever has the message's address on record. */
export async function conversationFor(desk: Desk, message: Inbound, customer: string | null) {
  const { channel, address } = message;
  if (address === null) return undefined;
  for (const conversation of await candidatesFor(desk, { ...message, address }, customer))
    if (await mayJoin(desk, conversation, { channel, address })) return conversation;
  return undefined;
}

async function mayJoin(desk: Desk, conversation: string, contact: { channel: string; address: string }) {
  return (await isContactOf(desk, conversation, contact)) && !isFull(await desk.store.read(conversation), desk.config);
}

/** A loop, or a run of forgeries, makes one ticket and not one for each message. This finds its conversation. */
export async function conversationHolding(desk: Desk, { channel, address, hold }: Inbound) {
  const { store, now } = desk;
  if (address === null || (hold !== "loop" && hold !== "forged")) return undefined;
  const held = await store.database.sql
    .selectFrom("inbound_messages as message")
    .innerJoin("channel_threads as thread", "thread.conversation_id", "message.conversation_id")
    .innerJoin("conversations", "conversations.id", "thread.conversation_id")
    .select("conversations.id")
    .where("message.channel", "=", channel)
    .where("message.address", "=", address)
    .where("message.conversation_id", "is not", null)
    .where("message.hold", "=", hold)
    .where("message.received_at", ">", now() - DAY_MS)
    .where("thread.is_in_chat", "=", 0)
    .where("conversations.with_human", "=", 1)
    .executeTakeFirst();
  return held && (await mayJoin(desk, held.id, { channel, address })) ? held.id : undefined;
}

async function candidatesFor(desk: Desk, message: Inbound & { address: string }, customer: string | null) {
  const { thread } = bodyOf(message);
  if (!thread) return latestOf(desk, message, customer);
  return [
    ...(await thoseThatSent(desk, message, thread.ours)),
    ...(await thoseThatGot(desk, message, thread.references)),
  ];
}

/** Only the owner of the address has seen our ids, so quoting one proves that they wrote. */
async function thoseThatSent({ store }: Desk, { address }: Inbound, ours: string[]): Promise<string[]> {
  if (ours.length === 0) return [];
  const sent = await store.database.sql
    .selectFrom("outbound_messages")
    .select(["id", "conversation_id"])
    .where("id", "in", ours)
    .where("address", "=", address)
    .execute();
  return ours.flatMap((id) => sent.find((it) => it.id === id)?.conversation_id ?? []);
}

/** A forger knows the ids of their own messages, so those lead to no conversation that has been open in the chat. */
async function thoseThatGot({ store }: Desk, { address }: Inbound, theirs: string[]): Promise<string[]> {
  if (theirs.length === 0) return [];
  const received = await store.database.sql
    .selectFrom("inbound_messages as message")
    .innerJoin("channel_threads as thread", "thread.conversation_id", "message.conversation_id")
    .select("thread.conversation_id")
    .where("message.address", "=", address)
    .where("message.conversation_id", "is not", null)
    .where("message.external_id", "in", theirs)
    .where((is) => is("message.hold", "is", null).or("message.hold", "!=", "forged"))
    .where("thread.is_in_chat", "=", 0)
    .orderBy("message.received_at", "desc")
    .execute();
  return received.map(({ conversation_id }) => conversation_id);
}

async function latestOf({ store, now }: Desk, { channel, address }: Inbound, customer: string | null) {
  const db = store.database.sql;
  const latest = await db
    .selectFrom("channel_threads")
    .innerJoin("conversations", "conversations.id", "channel_threads.conversation_id")
    .select("id")
    .where("channel", "=", channel)
    .where("address", "=", address)
    .where((is) => is("updated_at", ">", now() - QUIET_MS).or("status", "=", "open"))
    .orderBy("opened_at", "desc")
    .executeTakeFirst();
  // A guest whose address has been put on record since is a customer from now on.
  return latest && (await customerIn(db, latest.id)) === customer ? [latest.id] : [];
}
