// A conversation's own address: the only one that is written to, and the only one whose messages can join it.

import type { Insertable } from "kysely";
import { compiled } from "../../db/compiled.ts";
import type { Sql } from "../../db/database.ts";
import { setReplyAddress } from "../../db/readers.ts";
import type { Tables } from "../../db/schema/index.ts";
import { replyAddressOf } from "../chat.ts";
import type { Desk } from "../desk.ts";
import { channelNamed, MAIL } from "./channel.ts";

export interface Contact {
  channel: string;
  address: string;
}

type NewThread = Omit<Insertable<Tables["channel_threads"]>, "is_in_chat">;

/** It is found afresh each time, so an address that is no longer on record gets nothing more. */
export async function contactOf(desk: Desk, conversation: string, customer: string | null) {
  const { channel = MAIL, address } = (await threadOf(desk.store.database.sql, conversation)) ?? {};
  if (channel !== MAIL && address) {
    const isTheirs = customer === null || customer === (await channelNamed(desk, channel)?.customerAt(address, desk));
    if (isTheirs) return { channel, address };
  }
  const email = await replyAddressOf(desk, conversation, customer);
  return email === undefined ? undefined : { channel: MAIL, address: email };
}

/** Whether that is the conversation's own address. False too if the conversation has been erased. */
export async function isContactOf(desk: Desk, conversation: string, { channel, address }: Contact): Promise<boolean> {
  const customer = await customerIn(desk.store.database.sql, conversation);
  const contact = customer === undefined ? undefined : await contactOf(desk, conversation, customer);
  return contact?.channel === channel && contact.address === address;
}

/** Null for a guest's conversation, and undefined if there is no such conversation. */
export async function customerIn(db: Sql, conversation: string): Promise<string | null | undefined> {
  const row = await db.selectFrom("conversations").select("user_id").where("id", "=", conversation).executeTakeFirst();
  return row?.user_id;
}

const selectThread = compiled((db, { conversation }: { conversation: string }) =>
  db.selectFrom("channel_threads").selectAll().where("conversation_id", "=", conversation),
);

export async function threadOf(db: Sql, conversation: string) {
  return (await selectThread(db, { conversation }))[0];
}

/** For a conversation that begins on a channel. */
export async function startThread(tx: Sql, thread: NewThread): Promise<void> {
  const { conversation_id: conversation, channel, address } = thread;
  await tx
    .insertInto("channel_threads")
    .values({ ...thread, is_in_chat: 0 })
    .execute();
  const isGuest = (await customerIn(tx, conversation)) === null;
  if (isGuest && channel === MAIL && address) await setReplyAddress(tx, conversation, address);
}

/** A conversation that has no thread yet began in the chat. */
export async function joinThread(tx: Sql, thread: NewThread): Promise<void> {
  await tx
    .insertInto("channel_threads")
    .values({ ...thread, is_in_chat: 1 })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/**
 * A guest in the chat can leave anyone's address. Once a customer answers at theirs, or follows its link, whoever typed
 * it must no longer read along.
 */
export async function shutOutGuest({ store, access }: Desk, conversation: string): Promise<void> {
  if ((await customerIn(store.database.sql, conversation)) === null) await access.endTokens(conversation);
}

export async function markInChat(tx: Sql, conversation: string): Promise<void> {
  await tx.updateTable("channel_threads").set({ is_in_chat: 1 }).where("conversation_id", "=", conversation).execute();
}
