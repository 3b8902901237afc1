// Deciding what becomes of a message: its conversation, and whether the model, guided mode or staff get it.
// The decision is stored, so a turn that a crash cut short goes on as it began.

import { mapInSteps } from "../../base/steps.ts";
import type { Sql } from "../../db/database.ts";
import type { Hold } from "../../db/schema/channels.ts";
import { type Attachment, GuichetError } from "../../runtime/index.ts";
import type { Desk } from "../desk.ts";
import { usesModel } from "../model-switch.ts";
import type { DeskChannel } from "./channel.ts";
import { joinThread, shutOutGuest, startThread } from "./contact.ts";
import { bodyOf, type Inbound, type InboundBody } from "./inbound.ts";
import { paceOf, roomForStrangers } from "./limits.ts";
import { canLink } from "./links.ts";
import { conversationFor, conversationHolding } from "./routing.ts";

/** The runtime's limits for one message. */
const MAX_CHARS = 8_000;
const MAX_FILES = 10;
const NO_FILES = { attached: new Map<number, Attachment>(), hold: null };

export async function triage(desk: Desk, channel: DeskChannel, received: Inbound): Promise<void> {
  const { database } = desk.store;
  const { id, address } = received;
  const body = bodyOf(received);
  const isTrusted = address !== null && !body.isForged;
  const customer = (isTrusted ? await channel.customerAt(address, desk) : undefined) ?? null;
  const room = customer === null ? await roomForStrangers(desk) : { toTake: true, toHold: true, forModel: true };
  const { round, isLoop, isFlood } = await paceOf(database.sql, received, channel);
  const canAnswer = channel.isReady(desk) && canLink(desk);
  const message = { ...received, hold: reasonToHold(received, { isLoop, canAnswer }) };

  const joined =
    (isTrusted ? await conversationFor(desk, message, customer) : undefined) ??
    (await conversationHolding(desk, message));
  const hasRoom = joined !== undefined || (message.hold === null ? room.toTake : room.toHold);
  if ((isFlood || !hasRoom) && message.hold !== "taken_up") {
    await database.write([], (tx) => decide(tx, received, { hold: "flood", is_waiting: 0 }));
    return;
  }

  if (joined !== undefined && customer !== null) await shutOutGuest(desk, joined);
  const conversation = joined ?? (await desk.shop.open({ user: customer })).id;
  // Its files may be the very thing that keeps failing.
  const files = received.hold === "failed" ? NO_FILES : await attachFiles(desk, id, conversation);
  const { text, hold: textHold } = textFor(body, { isFirst: joined === undefined, hasFiles: files.attached.size > 0 });
  const hold = message.hold ?? textHold ?? files.hold;
  const decision = {
    hold,
    round,
    is_waiting: 1,
    conversation_id: conversation,
    is_stranger: customer === null ? 1 : 0,
    uses_model: hold === null && room.forModel && (await usesModel(desk)) ? 1 : 0,
    body: JSON.stringify({ ...body, content: { text, attachments: [...files.attached.values()] } }),
  } as const;
  await database.write([], async (tx) => {
    await keepFromErasure(tx, conversation);
    if (!(await decide(tx, received, decision))) return;
    const thread = { conversation_id: conversation, channel: channel.name, address };
    await (joined === undefined ? startThread(tx, thread) : joinThread(tx, thread));
    await mapInSteps([...files.attached.keys()], (position) =>
      tx.deleteFrom("inbound_files").where("message_id", "=", id).where("position", "=", position).execute(),
    );
  });
}

/** False if another server has decided first, which happens when this one has stalled for longer than its lease. */
async function decide(tx: Sql, { id, body, is_waiting }: Inbound, decision: Partial<Inbound>): Promise<boolean> {
  const undecided = tx
    .updateTable("inbound_messages")
    .where("id", "=", id)
    .where("body", "=", body)
    .where("is_waiting", "=", is_waiting);
  return (await undecided.set(decision).returning("id").executeTakeFirst()) !== undefined;
}

/** Locks the conversation's row. If it has just been erased, the job is tried again and chooses another. */
async function keepFromErasure(tx: Sql, id: string): Promise<void> {
  const row = tx.updateTable("conversations").where("id", "=", id);
  const kept = await row
    .set((eb) => ({ length: eb.ref("length") }))
    .returning("id")
    .executeTakeFirst();
  if (!kept) throw new GuichetError("busy", `conversation ${id} was erased while a message was joining it`);
}

/** Whether its sender is told that staff have it. A machine's answer to that gets none, since staff then have the conversation. */
export function isAcknowledged(hold: Hold): boolean {
  return hold === "too_large" || hold === "unreadable" || hold === "failed" || hold === "loop";
}

/** The first that applies. What the channel found comes last. */
function reasonToHold(message: Inbound, { isLoop, canAnswer }: { isLoop: boolean; canAnswer: boolean }): Hold | null {
  if (message.hold === "taken_up") return message.hold;
  if (bodyOf(message).isForged) return "forged";
  if (message.address === null) return "no_sender";
  if (!canAnswer) return "not_set_up";
  return isLoop ? "loop" : message.hold;
}

/** A first message often names its order only in the subject. */
function textFor({ subject, text }: InboundBody, { isFirst, hasFiles }: { isFirst: boolean; hasFiles: boolean }) {
  const all = [isFirst && subject, text].filter(Boolean).join("\n\n").trim();
  if (all === "" && !hasFiles) return { text: subject || "…", hold: "unreadable" as const };
  const characters = [...all.slice(0, 2 * MAX_CHARS + 1)];
  if (characters.length <= MAX_CHARS) return { text: all, hold: null };
  return { text: `${characters.slice(0, MAX_CHARS - 1).join("")}…`, hold: "too_large" as const };
}

/** `attached` is by position. A file that the conversation cannot take stays with its message, for staff. */
async function attachFiles(desk: Desk, message: string, conversation: string) {
  const files = await desk.store.database.sql
    .selectFrom("inbound_files")
    .select(["position", "name", "content"])
    .where("message_id", "=", message)
    .where("is_decoration", "=", 0)
    .orderBy("position")
    .execute();

  const attached = new Map<number, Attachment>();
  let hold: Hold | null = files.length > MAX_FILES ? "too_large" : null;
  for (const { position, ...file } of files.slice(0, MAX_FILES)) {
    try {
      if (desk.files) attached.set(position, await desk.files.add(file, conversation, desk));
      else hold ??= "unreadable";
    } catch (error) {
      if (!(error instanceof GuichetError) || error.code === "busy") throw error;
      hold ??= error.code === "too_large" || error.code === "conflict" ? "too_large" : "unreadable";
    }
  }
  return { attached, hold };
}
