// Sending. A message is stored first, so every attempt sends the same one under the same id.

import { randomBytes } from "node:crypto";
import type { Selectable } from "kysely";
import { z } from "zod";
import { storable } from "../../base/errors.ts";
import type { Sql } from "../../db/database.ts";
import { enqueue } from "../../db/queue/index.ts";
import type { Job } from "../../db/queue/queue.ts";
import type { Tables } from "../../db/schema/index.ts";
import { type Attachment, GuichetError } from "../../runtime/index.ts";
import type { Desk } from "../desk.ts";
import { type Block, channelNamed, type Outgoing } from "./channel.ts";
import { type Contact, contactOf, customerIn, isContactOf } from "./contact.ts";
import { linkTo, withoutTokens } from "./links.ts";

export const SEND_JOB = "send";

/** Encoded for mail, this stays under the 25 MB that the large providers take. */
const MAX_FILE_BYTES = 15 * 1024 * 1024;

export type Outbound = Selectable<Tables["outbound_messages"]>;

/** It holds no link: those are signed as it leaves, so a copy of the database confirms nothing. */
export interface Draft extends Pick<Outgoing, "languageCode" | "author" | "subject" | "blocks" | "answers"> {
  /** Starts the footer. */
  note?: string;
  /** The id of the proposal that it carries a link for. */
  proposal?: string;
  /** Whether it carries a link with which to rate the conversation. */
  asksForRating?: boolean;
  attachments: Attachment[];
}

export interface Envelope extends Contact {
  conversation: string;
  customer: string | null;
  /** A second message with the same key is the same message. */
  key: string;
}

export function draftOf({ body }: Pick<Outbound, "body">): Draft {
  return JSON.parse(body);
}

export async function queueOutbound(tx: Sql, envelope: Envelope, draft: Draft, now: number): Promise<void> {
  const { key, conversation } = envelope;
  await storeOutbound(tx, envelope, draft, now);
  await enqueue(tx, { id: `${SEND_JOB} ${key}`, kind: SEND_JOB, conversation, payload: key, dueAt: now });
}

export async function storeOutbound(tx: Sql, envelope: Envelope, draft: Draft, now: number): Promise<Outbound> {
  const { conversation, customer, key, channel, address } = envelope;
  // A failed attempt may have reached the old address all the same, so a new address gets a new id.
  const unsent = tx.deleteFrom("outbound_messages").where("key", "=", key).where("sent_at", "is", null);
  await unsent.where("address", "!=", address).execute();
  await tx
    .insertInto("outbound_messages")
    .values({
      id: randomBytes(12).toString("hex"),
      key,
      channel,
      address,
      conversation_id: conversation,
      customer_id: customer,
      proposal_id: draft.proposal ?? null,
      created_at: now,
      body: JSON.stringify(draft),
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return tx.selectFrom("outbound_messages").selectAll().where("key", "=", key).executeTakeFirstOrThrow();
}

/** A job whose claim has lapsed may still be sending, so its next run waits for it. */
export function sendJob({ id: job, payload }: Job, desk: Desk): Promise<void> {
  return desk.store.exclusive(job, async () => {
    const all = desk.store.database.sql.selectFrom("outbound_messages").selectAll();
    const stored = await all.where("key", "=", z.string().parse(payload)).executeTakeFirst();
    if (!stored || stored.sent_at !== null) return;
    await sendOutbound(desk, await readdressed(desk, stored));
  });
}

/** The customer's address may have been corrected since the message was stored. */
async function readdressed(desk: Desk, message: Outbound): Promise<Outbound> {
  const { database } = desk.store;
  const { key, conversation_id: conversation } = message;
  const customer = (await customerIn(database.sql, conversation)) ?? null;
  const contact = await contactOf(desk, conversation, customer);
  if (!contact) throw new Error(`conversation ${conversation} has no address that this server can write to`);
  if (contact.address === message.address) return message;
  return database.write([], (tx) =>
    storeOutbound(tx, { ...contact, key, conversation, customer }, draftOf(message), desk.now()),
  );
}

export async function sendOutbound(desk: Desk, message: Outbound): Promise<void> {
  const { database } = desk.store;
  if (message.sent_at !== null) return;
  const channel = channelNamed(desk, message.channel);
  if (!channel?.isReady(desk)) throw new Error(`the channel ${message.channel} is not set up here`);
  try {
    await channel.send(await outgoing(desk, message), desk);
  } catch (error) {
    // A server's refusal may quote a link, and staff read the errors of failed jobs.
    if (error instanceof Error) error.message = withoutTokens(error.message);
    const isForGood = error instanceof GuichetError && error.code === "permanent_failure";
    if (isForGood) await database.write([], (tx) => markFailed(desk, tx, message.id, error.message));
    throw error;
  }
  await database.write([], async (tx) => {
    const sent = tx.updateTable("outbound_messages").where("id", "=", message.id);
    // A bounce can get here first. Only a refusal that this attempt has overcome is forgotten.
    await sent.set({ sent_at: desk.now(), ...(message.failure !== null && { failure: null }) }).execute();
  });
}

export async function markFailed({ emit, now }: Desk, tx: Sql, id: string, cause: string): Promise<void> {
  const message = await tx
    .updateTable("outbound_messages")
    .set({ failure: storable(withoutTokens(cause)) })
    .where("id", "=", id)
    .returning(["conversation_id", "body"])
    .executeTakeFirst();
  if (message && draftOf(message).author === "staff")
    await emit({ type: "reply_undelivered", conversation: message.conversation_id, at: now() }, tx);
}

async function outgoing(desk: Desk, message: Outbound): Promise<Outgoing> {
  const { id, address, conversation_id: conversation } = message;
  const { note, proposal, asksForRating, attachments, blocks, ...draft } = draftOf(message);
  const { channel, mail } = desk.shop.languages.get(draft.languageCode).phrases.desk;
  const files = await filesFor(desk, conversation, attachments);
  const isOwnAddress = await isContactOf(desk, conversation, message);
  const link = (text: string, url: string | undefined): Block[] => (url && isOwnAddress ? [{ text, url }] : []);
  return {
    ...draft,
    id,
    files,
    to: address,
    follows: await previousOf(desk.store.database.sql, message),
    blocks: [
      ...blocks,
      ...link(channel.confirmLink, proposal && linkTo(desk, "confirm", id)),
      ...(files.length < attachments.length ? [{ text: mail.filesInChat }] : []),
      ...link(channel.ratingLink, asksForRating ? linkTo(desk, "rate", id) : undefined),
    ],
    footer: [...(note ? [{ text: note }] : []), ...link(channel.chatLink, linkTo(desk, "chat", id))],
  };
}

async function filesFor(desk: Desk, conversation: string, attachments: readonly Attachment[]) {
  const files: Outgoing["files"] = [];
  let room = MAX_FILE_BYTES;
  for (const { id, mediaType, name = "file" } of attachments) {
    const content = await desk.files?.read(id, conversation, desk);
    if (!content || content.length > room) continue;
    room -= content.length;
    files.push({ name, mediaType, content });
  }
  return files;
}

async function previousOf(db: Sql, { conversation_id: conversation, address, created_at: at }: Outbound) {
  const previous = await db
    .selectFrom("outbound_messages")
    .select("id")
    .where("conversation_id", "=", conversation)
    .where("address", "=", address)
    .where("created_at", "<", at)
    .orderBy("created_at", "desc")
    .executeTakeFirst();
  return previous?.id;
}
