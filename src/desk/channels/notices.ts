// What staff answer or decide is sent to a customer who has not read it in the chat.

import { MINUTE_MS } from "../../base/time.ts";
import { enqueue } from "../../db/queue/index.ts";
import type { Job } from "../../db/queue/queue.ts";
import { markTold, readerOf } from "../../db/readers.ts";
import type { JournalEvent } from "../../runtime/index.ts";
import type { Desk } from "../desk.ts";
import type { Reaction } from "../events/reactions.ts";
import { withFileNames } from "../message-text.ts";
import { asksByMail } from "../ratings/asking.ts";
import { MAIL } from "./channel.ts";
import { contactOf, customerIn } from "./contact.ts";
import { type Draft, queueOutbound, sendOutbound, storeOutbound } from "./outbound.ts";
import { isOnChannel } from "./replies.ts";

export const NOTICE_JOB = "notice";
/** Time for a customer who is still there to read it, and for staff to add a second line. */
const GRACE_MS = 2 * MINUTE_MS;

type Notice = { id: number; text: string; staff: string | undefined; hasFiles: boolean };

export const queueNotice: Reaction = async (cause, tx) => {
  if (cause.type !== "journal" || !comesBetweenTurns(cause.event)) return;
  const { conversation, position, event } = cause;
  const id = `${NOTICE_JOB} ${conversation} ${position}`;
  await enqueue(tx, { id, kind: NOTICE_JOB, conversation, payload: null, dueAt: event.at + GRACE_MS });
};

function comesBetweenTurns(event: JournalEvent): boolean {
  if (event.type === "said") return event.by === "staff" || event.notice !== undefined;
  if (event.type === "granted") return event.grant.by === "staff";
  const isTurnedDown = event.type === "closed" && (event.why === "rejected" || event.why === "expired");
  return isTurnedDown || isEndedByStaff(event);
}

/** A rejection, or staff's finding on an external action whose outcome was unknown. */
function isEndedByStaff(event: JournalEvent): event is Extract<JournalEvent, { type: "closed" | "committed" }> {
  return (event.type === "closed" || event.type === "committed") && event.staff !== undefined;
}

/** One message holds all that is unread, so the jobs of the replies that followed find nothing left to send. */
export async function sendUnread({ conversation }: Job, desk: Desk): Promise<void> {
  const { store, config } = desk;
  const db = store.database.sql;
  if (conversation === null) return;

  await store.exclusive(`${conversation} ${NOTICE_JOB}`, async () => {
    const events = await store.read(conversation);
    const { told } = await readerOf(db, conversation);
    const unread = noticesIn(events).filter(({ id }) => id > told);
    const last = unread.at(-1);
    if (!last || (await isOnChannel(db, conversation, events))) return;
    const transcript = await desk.shop.conversation(conversation).transcript();
    const { user, language: languageCode } = transcript;
    const contact = await contactOf(desk, conversation, user);
    if (!contact) return;

    const { mail } = desk.shop.languages.get(languageCode).phrases.desk;
    const isByStaff = unread.some(({ staff }) => staff);
    const paragraphs = unread.map(({ text, staff }) => (staff ? mail.staffWrote(staff, text) : text));
    // Files stay in the chat, since a guest's address is unverified.
    if (unread.some(({ hasFiles }) => hasFiles)) paragraphs.push(mail.filesInChat);
    const subject = mail.subject(config.name, isByStaff ? mail.replySubject : mail.outcomeSubject);
    const draft = {
      ...draftOfNotice({ languageCode, subject, paragraphs }, isByStaff ? "staff" : "code"),
      asksForRating: await asksByMail(desk, { id: conversation, events, transcript }, told),
    };
    const envelope = { ...contact, conversation, customer: user, key: `${conversation} ${last.id}` };
    await store.database.write([], async (tx) => {
      await queueOutbound(tx, envelope, draft, desk.now());
      await markTold(tx, conversation, last.id);
    });
  });
}

interface Wording {
  languageCode: string;
  subject: string;
  paragraphs: string[];
}

/** Mails what code has to say about a conversation, at once, for a job that must know whether it left. */
export async function mailNotice(
  desk: Desk,
  { key, to, conversation, ...wording }: Wording & { key: string; to: string; conversation: string },
): Promise<void> {
  const message = await desk.store.database.write([], async (tx) => {
    const customer = (await customerIn(tx, conversation)) ?? null;
    const envelope = { key, conversation, customer, channel: MAIL, address: to };
    return storeOutbound(tx, envelope, draftOfNotice(wording, "code"), desk.now());
  });
  await sendOutbound(desk, message);
}

function draftOfNotice({ paragraphs, ...wording }: Wording, author: Draft["author"]): Draft {
  return { ...wording, author, blocks: paragraphs.map((text) => ({ text })), answers: [], attachments: [] };
}

/**
 * Staff's replies, and what came of requests that waited for them or for a service, since the customer last wrote.
 * Where the customer has never written, as in a refund that staff started, they expect no outcome: only replies count.
 */
function noticesIn(events: readonly JournalEvent[]): Notice[] {
  const [held, decided] = [new Set<string>(), new Set<string | undefined>()];
  let notices: Notice[] = [];
  const hasWritten = events.some((event) => event.type === "message");
  for (const [id, event] of events.entries()) {
    if (event.type === "message") notices = [];
    if (event.type === "held") held.add(event.proposal);
    if ((event.type === "granted" || event.type === "closed") && held.has(event.proposal)) decided.add(event.proposal);
    if (isEndedByStaff(event)) decided.add(event.proposal);
    if (event.type !== "said") continue;
    const isOutcome = event.notice !== undefined || decided.has(event.proposal);
    if (event.by === "staff" || (isOutcome && hasWritten))
      notices.push({ id, text: withFileNames(event), staff: event.name, hasFiles: event.attachments !== undefined });
  }
  return notices;
}
