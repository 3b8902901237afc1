// Staff who work on the platform are told there what Guichet has changed on an order, and what waits for them here.
import type { StoreEvent } from "../../db/events.ts";
import type { Desk } from "../../desk/desk.ts";
import type { DeskEvent } from "../../desk/events/reactions.ts";
import type { LedgerEntry } from "../../shop/entry.ts";
import { goodsText } from "../../shop/labels.ts";
import { policyIn } from "../../shop/policy.ts";
import { describeTask } from "../../shop/tasks/describe.ts";
import { noteFor } from "../marks.ts";
import { NOTES } from "../notes.ts";
import { type Connection, refIn } from "./connection.ts";

/** A refund leaves a line of its own in the platform's books, and a return is one. */
const NOTED_WHEN_DONE = ["cancellation", "address_change", "claim"];

/** The entry that an event calls for a note about, if any. `connector` is the platform's name. */
export function entryToNote(event: DeskEvent, connector: string): LedgerEntry | undefined {
  if (event.type === "entry_booked") return opensStaffTask(event) ? event.entry : undefined;
  if (event.type !== "entry_amended") return undefined;
  const { before, after } = event;
  const hasBecomeDone = after.errand?.status === "done" && before.errand?.status !== "done";
  return hasBecomeDone && after.errand?.connector === connector && NOTED_WHEN_DONE.includes(after.kind)
    ? after
    : undefined;
}

function opensStaffTask({ entry, isImported }: Extract<StoreEvent, { type: "entry_booked" }>): boolean {
  return !isImported && entry.orderId !== null && entry.opens !== undefined && !entry.placed;
}

export async function addNote(link: Connection, entryId: string, { config }: Desk): Promise<void> {
  const { data, staffLanguage: locale } = link;
  const staffTask = await data.task(entryId, link.now());
  const task = staffTask ?? (await data.assignedTask(entryId, link.now()));
  const ref = refIn(link, task?.order?.paymentRef);
  if (!task?.entry || ref === undefined || staffTask?.done) return;

  const reader = { shopCurrency: await data.currency(), policy: policyIn(config), locale };
  const notes = NOTES[locale];
  const text = staffTask
    ? notes.task((await describeTask(data, staffTask, reader)).summary)
    : doneText(task.entry, notes);
  await link.platform.addNote?.(ref, { mark: noteFor(task.entry), text });
}

function doneText({ kind, goods = [] }: LedgerEntry, notes: (typeof NOTES)["en"]): string {
  if (kind === "claim") return notes.replaced(goods.map(goodsText).join(", "));
  return kind === "cancellation" ? notes.cancelled : notes.moved;
}
