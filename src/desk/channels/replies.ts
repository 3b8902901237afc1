// In a conversation that is on a channel, all that is said leaves by that channel, one message for each turn.

import type { Sql } from "../../db/database.ts";
import { enqueue } from "../../db/queue/index.ts";
import { markTold, readerOf } from "../../db/readers.ts";
import type { JournalEvent } from "../../runtime/index.ts";
import type { Desk } from "../desk.ts";
import type { Reaction } from "../events/reactions.ts";
import { withLookups } from "../lookups.ts";
import { asksByMail } from "../ratings/asking.ts";
import { contactOf, threadOf } from "./contact.ts";
import { bodyOf, type Inbound, selectInbound } from "./inbound.ts";
import { forgetRounds } from "./limits.ts";
import { queueOutbound } from "./outbound.ts";
import { isAcknowledged } from "./triage.ts";
import { wordReply } from "./wording.ts";

export const REPLY_JOB = "reply";

/** A message's own job sends its answer. This is for the rest: staff's words, a notice, a press on a link's page. */
export const queueReplyJob: Reaction = async (cause, tx) => {
  if (cause.type !== "journal") return;
  const { conversation, position, event } = cause;
  const isUnprompted = event.type === "said" && (event.by === "staff" || event.notice !== undefined);
  const mayBeNews = isUnprompted || ["granted", "committed", "closed", "handed_back"].includes(event.type);
  if (!mayBeNews || !(await threadOf(tx, conversation))) return;
  const id = `${REPLY_JOB} ${conversation} ${position}`;
  await enqueue(tx, { id, kind: REPLY_JOB, conversation, payload: null, dueAt: event.at });
};

/** A conversation is where its customer last wrote. One in which they have yet to write is where staff began it. */
export async function isOnChannel(db: Sql, conversation: string, events: readonly JournalEvent[]): Promise<boolean> {
  const last = events.findLast((event) => event.type === "message");
  const isInChat = last !== undefined && last.channel === undefined;
  return !isInChat && (await threadOf(db, conversation)) !== undefined;
}

/** Queues all that the customer has not been told. It waits for a turn under way, so as never to send half of one. */
export function queueReply(desk: Desk, conversation: string): Promise<void> {
  const { store } = desk;
  const db = store.database.sql;

  return store.exclusive(conversation, async () => {
    const events = await store.read(conversation);
    if (events.length === 0 || !(await isOnChannel(db, conversation, events))) return;
    const received = await receivedIn(db, conversation, events);
    const { told } = await readerOf(db, conversation);
    const unsent = unsentIn(events, told, received);
    const transcript = await desk.shop.conversation(conversation).transcript();
    const messages = transcript.messages.filter(({ id }) => unsent.positions.has(id));
    const last = messages.at(-1);
    const contact = last && (await contactOf(desk, conversation, transcript.user));
    if (!last || !contact) return;

    const answered = received.at(-1);
    const { subject, thread } = answered ? bodyOf(answered) : { subject: undefined, thread: undefined };
    const recap = transcript.messages.findLast((it) => it.kind === "recap" && it.proposal === transcript.proposal?.id);
    const shown = { proposal: transcript.proposal, recap, messages: await withLookups(messages, events, store.data) };
    const draft = {
      ...wordReply(shown, desk.shop.languages.get(transcript.language), {
        isByModel: unsent.isByModel,
        hasDroppedRecap: hasDroppedRecap(events, told),
        timeZone: desk.config.hours?.time_zone,
      }),
      asksForRating: await asksByMail(desk, { id: conversation, events, transcript }, told),
      subject: subject ?? (await subjectOf(db, conversation)),
      answers: answered?.external_id ? [...(thread?.references ?? []), answered.external_id] : [],
    };
    const envelope = { ...contact, conversation, customer: transcript.user, key: `${conversation} ${last.id}` };
    await store.database.write([], async (tx) => {
      await queueOutbound(tx, envelope, draft, desk.now());
      await markTold(tx, conversation, last.id);
      if (draft.author === "staff") await forgetRounds(tx, contact.address);
    });
  });
}

async function subjectOf(db: Sql, conversation: string): Promise<string | undefined> {
  return (await threadOf(db, conversation))?.subject ?? undefined;
}

/** In the journal's order. */
async function receivedIn(db: Sql, conversation: string, events: readonly JournalEvent[]): Promise<Inbound[]> {
  const rows = await selectInbound(db).where("conversation_id", "=", conversation).execute();
  const byId = new Map(rows.map((row) => [row.id, row]));
  return events.flatMap((event) => (event.type === "message" ? (byId.get(event.key) ?? []) : []));
}

/** What was said after `told`, but for the answers to messages in the chat, and to those that must get none. */
function unsentIn(events: readonly JournalEvent[], told: number, received: readonly Inbound[]) {
  const unanswerable = new Set(received.flatMap(({ id, hold }) => (hold === null || isAcknowledged(hold) ? [] : id)));
  const lastInChat = events.findLastIndex((event) => event.type === "message" && event.channel === undefined);
  const positions = new Set<number>();
  let isByModel = false;
  let isMuted = false;
  for (const [position, event] of events.entries()) {
    if (event.type === "message") isMuted = event.channel === undefined || unanswerable.has(event.key);
    if (event.type === "turn_ended") isMuted = false;
    if (position <= Math.max(told, lastInChat)) continue;
    if (event.type === "replied" && !isMuted) isByModel = true;
    if (event.type !== "said") continue;
    if (!isMuted || event.by === "staff" || event.notice !== undefined) positions.add(position);
  }
  return { positions, isByModel };
}

/** In the chat, such a recap's buttons go away. A link stays in its mail, and looks as if it still worked. */
function hasDroppedRecap(events: readonly JournalEvent[], told: number): boolean {
  const lastRecap = events.slice(0, told + 1).findLast((event) => event.type === "proposed" && event.asks === "user");
  if (lastRecap?.type !== "proposed") return false;
  return events.slice(told + 1).some((event) => {
    const isDropped = event.type === "closed" && event.why === "handed_off" && event.proposal === lastRecap.proposal.id;
    return isDropped && event.at < lastRecap.proposal.expiresAt;
  });
}
