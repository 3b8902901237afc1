// Taking a message in. It is stored with the job that will answer it, once, however often it is delivered.

import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Selectable } from "kysely";
import type { Sql } from "../../db/database.ts";
import { enqueue } from "../../db/queue/index.ts";
import { ASIDE_HOLDS, type Hold } from "../../db/schema/channels.ts";
import type { Tables } from "../../db/schema/index.ts";
import { type Attachment, GuichetError } from "../../runtime/index.ts";
import { sha256 } from "../access.ts";
import type { Desk } from "../desk.ts";
import type { Incoming } from "./channel.ts";
import { withoutTokens } from "./links.ts";
import { markFailed } from "./outbound.ts";

export const ANSWER_JOB = "answer";

/** More than a conversation takes, even in emoji, so that a text which is too long is still seen to be. */
const MAX_TEXT_LENGTH = 20_000;

export type Inbound = Omit<Selectable<Tables["inbound_messages"]>, "whole">;

export interface InboundBody extends Pick<Incoming, "isForged" | "subject" | "text" | "headers" | "thread"> {
  /** What its conversation gets, once that has been chosen. */
  content?: { text: string; attachments: Attachment[] };
}

export function bodyOf({ body }: Pick<Inbound, "body">): InboundBody {
  return JSON.parse(body);
}

export function isTriaged(message: Inbound): boolean {
  return bodyOf(message).content !== undefined;
}

export function isSetAside(hold: Hold | null | undefined): hold is (typeof ASIDE_HOLDS)[number] {
  return ASIDE_HOLDS.some((it) => it === hold);
}

/** Resolves once the message is stored for good, so the channel may then acknowledge it. */
export async function receive(desk: Desk, channel: string, message: Incoming): Promise<void> {
  const { fingerprint, externalId = null, address, files, hold = null, bounce, text, whole = text, ...rest } = message;
  const body: InboundBody = { ...rest, text: text.slice(0, MAX_TEXT_LENGTH) };
  const id = `in_${sha256(JSON.stringify([channel, address, fingerprint])).slice(0, 32)}`;
  const receivedAt = desk.now();

  await desk.store.database.write([], async (tx) => {
    const ours = body.thread?.ours ?? [];
    const stored = await tx
      .insertInto("inbound_messages")
      .values({
        id,
        channel,
        address,
        hold,
        external_id: externalId,
        conversation_id: isSetAside(hold) ? await conversationThatSent(tx, ours) : null,
        is_stranger: 0,
        is_waiting: isSetAside(hold) ? 0 : 1,
        received_at: receivedAt,
        body: JSON.stringify(body, (_, value) => (typeof value === "string" ? withoutTokens(value) : value)),
        whole: withoutTokens(whole).replace(/[\0\p{Cs}]/gu, ""),
      })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst();
    if (!stored) return;

    for (const [position, { name, content, isDecoration }] of files.entries()) {
      const file = { message_id: id, position, name, content, is_decoration: isDecoration ? 1 : 0 } as const;
      await tx.insertInto("inbound_files").values(file).execute();
      // A file may be megabytes, and SQLite writes it without ever waiting.
      await yieldToOthers();
    }
    if (bounce !== undefined && ours[0] !== undefined) await markFailed(desk, tx, ours[0], bounce);
    if (!isSetAside(hold)) await queueAnswer(tx, id, receivedAt);
  });
}

export function queueAnswer(tx: Sql, id: string, dueAt: number): Promise<void> {
  return enqueue(tx, { id: `${ANSWER_JOB} ${id} ${dueAt}`, kind: ANSWER_JOB, conversation: null, payload: id, dueAt });
}

/** Its rows are `Inbound`s. */
export function selectInbound(db: Sql) {
  return db
    .selectFrom("inbound_messages")
    .select(["id", "channel", "address", "external_id", "conversation_id", "received_at", "answered_at", "body"])
    .select(["is_stranger", "hold", "uses_model", "round", "is_waiting"]);
}

export function findInbound(db: Sql, id: string): Promise<Inbound | undefined> {
  return selectInbound(db).where("id", "=", id).executeTakeFirst();
}

export async function requireInbound(db: Sql, id: string): Promise<Inbound> {
  const message = await findInbound(db, id);
  if (!message) throw new GuichetError("not_found", `there is no message ${id}`);
  return message;
}

/** An absence note or a bounce is filed with the conversation that it answers, and adds no words to it. */
async function conversationThatSent(db: Sql, [id]: string[]): Promise<string | null> {
  if (id === undefined) return null;
  const sent = await db
    .selectFrom("outbound_messages")
    .select("conversation_id")
    .where("id", "=", id)
    .executeTakeFirst();
  return sent?.conversation_id ?? null;
}
