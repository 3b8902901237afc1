// The job that gives a stored message its turn. The turn's key is the message's id, so it is taken once.

import { sql } from "kysely";
import { z } from "zod";
import type { Job } from "../../db/queue/queue.ts";
import { ASIDE_HOLDS, type StaffHold } from "../../db/schema/channels.ts";
import { STAFF_PHRASES } from "../../lang/staff.ts";
import { type CodeTurn, GuichetError } from "../../runtime/index.ts";
import { unlessGone } from "../../shop/tasks/index.ts";
import { sha256 } from "../access.ts";
import { redacted } from "../chat.ts";
import type { Desk } from "../desk.ts";
import { channelNamed } from "./channel.ts";
import {
  bodyOf,
  findInbound,
  type Inbound,
  isSetAside,
  isTriaged,
  queueAnswer,
  requireInbound,
  selectInbound,
} from "./inbound.ts";
import { queueReply } from "./replies.ts";
import { isAcknowledged, triage } from "./triage.ts";

/** After this many attempts, a message goes to staff, so that it does not hold up its sender's later ones. */
const ATTEMPTS_BEFORE_STAFF = 4;

export async function answerJob({ payload, attempts }: Job, desk: Desk): Promise<void> {
  const message = await findInbound(desk.store.database.sql, z.string().parse(payload));
  if (message?.is_waiting) await answerUpTo(desk, message, attempts > ATTEMPTS_BEFORE_STAFF ? "failed" : null);
}

/** Hands staff a message that was set aside, and returns the id of its conversation. Nothing is answered. */
export async function takeUp(desk: Desk, id: string): Promise<string> {
  const { database } = desk.store;
  // The job is there in case this process dies first.
  await database.write([], async (tx) => {
    const aside = tx.updateTable("inbound_messages").where("id", "=", id).where("hold", "in", ASIDE_HOLDS);
    const taken = await aside.set({ hold: "taken_up", is_waiting: 1, conversation_id: null }).returning("id").execute();
    if (taken.length > 0) await queueAnswer(tx, id, desk.now());
  });
  await answerUpTo(desk, await requireInbound(database.sql, id), null);
  const { conversation_id: conversation, hold } = await requireInbound(database.sql, id);
  if (conversation === null || hold !== "taken_up")
    throw new GuichetError("conflict", "that message was not set aside");
  return conversation;
}

/**
 * An address's messages are answered in the order in which they came, whichever of their jobs runs first. One that has
 * been begun is finished first, or its answer would leave in the reply to another.
 */
function answerUpTo(desk: Desk, last: Inbound, lastResort: StaffHold | null): Promise<void> {
  const { id, channel, address } = last;
  return desk.store.exclusive(`${channel} ${sha256(address ?? id)}`, async () => {
    const waiting = await selectInbound(desk.store.database.sql)
      .where("channel", "=", channel)
      .where((is) => is("address", "=", address).or("id", "=", id))
      .where((is) => is("received_at", "<=", last.received_at).or("conversation_id", "is not", null))
      .where("is_waiting", "=", sql.lit(1))
      .orderBy((is) => is("conversation_id", "is", null))
      .orderBy("received_at")
      .execute();
    for (const next of waiting) await answer(desk, { ...next, hold: next.hold ?? lastResort });
  });
}

async function answer(desk: Desk, stored: Inbound): Promise<void> {
  const channel = channelNamed(desk, stored.channel);
  // During a deploy, a newer server may have it.
  if (!channel) throw new Error(`there is no channel named ${stored.channel} here`);
  if (!isTriaged(stored)) await triage(desk, channel, stored);
  const message = await findInbound(desk.store.database.sql, stored.id);
  const content = message && bodyOf(message).content;
  if (!message?.conversation_id || !content) return;
  const { id, conversation_id: conversation } = message;
  const hold = message.hold ?? stored.hold;
  if (isSetAside(hold)) return;

  const text = await redacted(desk, conversation, content.text, id);
  const send = () =>
    desk.shop.conversation(conversation).send(text, {
      key: id,
      channel: channel.name,
      attachments: content.attachments,
      useModel: message.uses_model === 1,
      playedBy: hold === null ? undefined : (played) => handOff(played, hold, desk),
    });
  const turn = await desk.askers.during(conversation, undefined, send).catch(unlessGone);
  await queueReply(desk, conversation);

  const isAnswered = Boolean(turn?.reply) && (hold === null || isAcknowledged(hold));
  const done = { hold, is_waiting: 0, answered_at: isAnswered ? desk.now() : null } as const;
  await desk.store.database.write([], (tx) =>
    tx.updateTable("inbound_messages").set(done).where("id", "=", id).execute(),
  );
}

async function handOff({ call, locale }: CodeTurn, hold: StaffHold, { config }: Desk): Promise<void> {
  await call("transfer_to_human", { reason: STAFF_PHRASES[config.staff_language ?? locale].holds[hold] });
}
