// A run has nobody to talk to. If staff chose to tell the customer, what it says is repeated in their conversation.
import { enqueue } from "../../db/queue/index.ts";
import type { Job } from "../../db/queue/queue.ts";
import { staffRequestOf } from "../../db/runs.ts";
import type { Desk } from "../../desk/desk.ts";
import type { Reaction } from "../../desk/events/reactions.ts";
import type { JobDescription } from "../../desk/job-handler.ts";
import type { Fact, JournalEvent } from "../../runtime/index.ts";
import { staffRequestIn, toldIn } from "../../shop/staff/request.ts";
import { unlessGone } from "../../shop/tasks/index.ts";

export const TELL_JOB = "order_outcome";

/** The job is stored with the words, so they are told whichever server or command decides, and after a crash. */
export const queueTelling: Reaction = async (cause, tx) => {
  if (cause.type !== "journal" || cause.event.type !== "said") return;
  const { conversation: run, position, event } = cause;
  if (!run.startsWith("run_") || toldIn(await staffRequestOf(tx, run)) === undefined) return;
  const id = `${TELL_JOB} ${run} ${position}`;
  await enqueue(tx, { id, kind: TELL_JOB, conversation: run, payload: null, dueAt: event.at });
};

/** Says each thing once and in order, however often it is called: that the request waits, then how it ended. */
export async function tellCustomer({ store, shop }: Desk, run: string): Promise<void> {
  const events = await store.read(run);
  const id = toldIn(staffRequestIn(events));
  if (id === undefined) return;
  const chat = shop.conversation(id);

  for (const [position, event] of events.entries()) {
    if (event.type !== "said" || event.proposal === undefined) continue;
    const { kind, proposal } = event;
    // The customer never saw a recap, so "your request waits" must say which.
    const before = events[position - 1];
    const text = before?.type === "held" ? `${event.text}\n${before.approval.recap}` : event.text;
    // A task's notice has a key that starts with its effect's id. After "it is paid", "it is requested" would mislead.
    const isStillTrue = async () => !(await chat.transcript()).messages.some((it) => it.notice?.startsWith(proposal));
    const facts = kind === "receipt" ? factsOfReceipt(events) : [];
    await chat.notify(text, { key: `${run} ${position}`, facts, isStillTrue }).catch(unlessGone);
  }
}

export async function tellJob({ conversation: run }: Job, desk: Desk): Promise<void> {
  if (run !== null) await tellCustomer(desk, run);
}

export async function describeTelling({ conversation: run }: Job, { store }: Desk): Promise<JobDescription> {
  const events = run === null ? [] : await store.read(run);
  const request = staffRequestIn(events);
  const text = events.findLast((event) => event.type === "said")?.text;
  return { order: request?.order, text, conversation: toldIn(request) };
}

/** What the model may go on to say. Without these, the reply check would read "is booked" as "is done". */
function factsOfReceipt(events: readonly JournalEvent[]): Fact[] {
  const { does: claim, terms } = events.findLast((event) => event.type === "proposed")?.proposal ?? {};
  const effect = events.find((event) => event.type === "committed")?.effect;
  if (!claim || !effect) return [];
  const whilePending = claim === "refund" ? "approved" : "requested";
  const subject = String(Reflect.get(Object(terms), "orderId"));
  return [{ claim, subject, amount: effect.total, stage: effect.pending ? whilePending : undefined }];
}
