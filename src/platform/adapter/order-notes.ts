// Staff who work on the platform are told there what Guichet has changed on an order, and what waits for them here.
import type { StoreEvent } from "../../db/events.ts";
import { entryById } from "../../db/ledger.ts";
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
  if (event.type === "entry_booked") return isAboutStaffTask(event) ? event.entry : undefined;
  if (event.type !== "entry_amended") return undefined;
  const { before, after } = event;
  const hasBecomeDone = after.errand?.status === "done" && before.errand?.status !== "done";
  return hasBecomeDone && after.errand?.connector === connector && NOTED_WHEN_DONE.includes(after.kind)
    ? after
    : undefined;
}

function isAboutStaffTask({ entry, isImported }: Extract<StoreEvent, { type: "entry_booked" }>): boolean {
  return !isImported && entry.orderId !== null && !entry.placed && Boolean(entry.opens ?? entry.closes);
}

export async function addNote(link: Connection, entryId: string, desk: Desk): Promise<void> {
  const entry = await entryById(desk.store.database.sql, entryId);
  const [order] = await link.data.orders(entry?.orderId ? [entry.orderId] : [], link.now());
  const ref = refIn(link, order?.paymentRef);
  if (!entry || ref === undefined) return;
  const text = entry.errand ? doneText(link, entry) : await taskText(link, entry, desk);
  if (text) await link.platform.addNote?.(ref, { mark: noteFor(entry), text });
}

/** Undefined for a task that was done before its note could be left. The note on its end then says enough. */
async function taskText({ data, now, staffLanguage: locale }: Connection, entry: LedgerEntry, { config }: Desk) {
  const found = await data.task(entry.opens ? entry.id : (entry.closes?.task ?? ""), now());
  if (!found || (entry.opens && found.done)) return undefined;
  const reader = { shopCurrency: await data.currency(), policy: policyIn(config), locale };
  const { summary, choices, done } = await describeTask(data, found, reader);
  const answer = choices.find(({ id }) => id === done?.choice)?.label ?? "";
  return done ? NOTES[locale].taskDone(summary, answer).trim() : NOTES[locale].task(summary);
}

function doneText({ staffLanguage }: Connection, { kind, goods = [] }: LedgerEntry): string {
  const notes = NOTES[staffLanguage];
  if (kind === "claim") return notes.replaced(goods.map(goodsText).join(", "));
  return kind === "cancellation" ? notes.cancelled : notes.moved;
}
