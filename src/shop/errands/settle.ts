// What follows in the ledger from a connector's report. Reports may repeat, and come in any order.
import type { Store } from "../../runtime/index.ts";
import { Books } from "../books.ts";
import type { ShopData } from "../data.ts";
import { ERRAND_STATUSES, type Errand, kept, totalOf, unsettled } from "../ledger.ts";
import { isUnshipped } from "../records.ts";
import { isPaidByHand } from "../tasks/kinds.ts";
import { MONEY_LOCK } from "../tools/kit.ts";
import { SETTLED_BY, staffKeep } from "./assign.ts";
import type { ErrandFile, Report } from "./connector.ts";

const MAX_CAUSE_CHARS = 300;

interface Settlement extends ErrandFile {
  data: ShopData;
  now: number;
}

/** `asked` is the errand as the connector was shown it. Returns false if the report was out of date, and is ignored. */
export function settleErrand(
  store: Store<ShopData>,
  id: string,
  report: Report,
  now: number,
  asked?: Errand,
): Promise<boolean> {
  return store.transaction([MONEY_LOCK], async ({ data }) => {
    const file = await data.errand(id, now);
    if (!file) return true;
    // Another try has reached the service since, so what it made there must go on being watched.
    const wasOvertaken = asked !== undefined && asked.ref === undefined && file.entry.errand.ref !== undefined;
    if (wasOvertaken && report.ref === undefined && report.status !== "done") return false;

    const settlement = { ...file, data, now };
    await advance(settlement, report);
    if (report.payment) await (report.keepsOrder ? handOver : receive)(settlement, report.payment);
    if (report.status === "done" && file.entry.errand.task === "receive_return") await endReturn(settlement, report);
    return true;
  });
}

/** Sets an open errand's mark if it has none, or clears it. Returns whether it did. */
export function markErrand(store: Store<ShopData>, id: string, sent: Errand["sent"], now: number): Promise<boolean> {
  return store.transaction([MONEY_LOCK], async ({ data }) => {
    const entry = (await data.errand(id, now))?.entry;
    if (entry?.errand.status !== "open" || (sent && entry.errand.sent)) return false;
    await data.amend({ ...entry, errand: { ...entry.errand, sent } }, now);
    return true;
  });
}

/** A status never goes back, so a late report changes nothing. */
async function advance(settlement: Settlement, { status, cause, ...told }: Report): Promise<void> {
  const { data, entry, now } = settlement;
  const before = entry.errand;
  const errand = { ...before, status, ref: before.ref ?? told.ref, link: before.link ?? told.link };
  const step = ERRAND_STATUSES.indexOf(status) - ERRAND_STATUSES.indexOf(before.status);
  if (step < 0 || (step === 0 && errand.ref === before.ref && errand.link === before.link)) return;
  if (step === 0 || staffKeep(errand.task)) return data.amend({ ...entry, errand }, now);

  const doubt = await data.task(`${entry.id}:unknown`, now);
  // Staff have it in hand, or have paid it another way. A second task would have it paid twice.
  if (status === "failed" && doubt && (!doubt.done || isPaidByHand(doubt.done.choice) || entry.kind !== "refund"))
    return data.amend({ ...entry, errand }, now);
  const closes = doubt && !doubt.done ? { task: doubt.id, staff: errand.connector, choice: status } : undefined;
  // What did not go through is still owed, so it stays held until staff say otherwise. They may have said so already.
  const isDropped = entry.state === "failed";
  const isForStaff = status !== "done" && !isDropped;
  const settling = SETTLED_BY[errand.task];
  const state = status === "done" || !settling ? "done" : isDropped ? "failed" : "pending";
  await data.amend({ ...entry, errand, state }, now);
  if (!isForStaff && !closes) return;
  await booksOf(settlement, status).add("report", {
    about: entry.id,
    reason: cause?.slice(0, MAX_CAUSE_CHARS),
    task: isForStaff ? (settling ?? errand.task) : undefined,
    closes,
  });
}

/** The order may have been changed, cancelled or paid otherwise since its link was made. What is too much goes back. */
async function receive(settlement: Settlement, { ref, amount }: NonNullable<Report["payment"]>): Promise<void> {
  const { data, entry, order, now } = settlement;
  if (order.entries.some(({ kind, paymentRef }) => kind === "payment" && paymentRef === ref)) return;
  const owed = order.status === "cancelled" ? 0 : Math.max(0, order.total - kept(order));
  const completes = amount >= owed && !(await data.task(entry.id, now))?.done;
  const books = booksOf(settlement, "paid");
  await books.add("payment", {
    charged: amount,
    paidBefore: order.paid,
    paymentRef: ref,
    about: entry.id,
    closes: completes ? { task: entry.id, staff: entry.errand.connector, choice: "paid" } : undefined,
    task: completes && isUnshipped(order) ? "ship_order" : undefined,
  });
  await books.payBack([{ method: null, amount: amount - owed }]);
}

/** The chat order is now one of the shop's own. If it was cancelled here meanwhile, it is stopped there too. */
async function handOver(settlement: Settlement, { ref, amount }: NonNullable<Report["payment"]>): Promise<void> {
  const { entry, order } = settlement;
  if (order.entries.some(({ about, paymentRef }) => about === entry.id && paymentRef === ref)) return;
  // Staff may have booked the same payment already.
  const charged = Math.max(0, amount - totalOf(order.entries, "charged"));
  const isTaskOpen = !(await settlement.data.task(entry.id, settlement.now))?.done;
  const books = booksOf(settlement, "kept");
  await books.add(charged > 0 ? "payment" : "report", {
    charged,
    paidBefore: 0,
    paymentRef: ref,
    about: entry.id,
    closes: isTaskOpen ? { task: entry.id, staff: entry.errand.connector, choice: "paid" } : undefined,
  });
  const cancellation = order.entries.find(({ kind }) => kind === "cancellation");
  if (!cancellation || cancellation.errand) return;
  await books.add("cancellation", { edit: cancellation.edit, task: "stop_order" });
  await books.payBack([{ method: null, amount: kept(order) }]);
}

/** The shop has dealt with it in its own system, where the refund is made too, and from where that comes to the mirror. */
async function endReturn(settlement: Settlement, { isDeclined }: Report): Promise<void> {
  const { entry, order } = settlement;
  if (!unsettled(order.entries).some(({ id }) => id === entry.id)) return;
  const books = booksOf(settlement, "ended");
  if (isDeclined) await books.reverse(entry);
  else await books.add("goods_received", { settles: entry.id, goods: entry.goods });
}

function booksOf({ data, now, entry }: Settlement, step: string): Books {
  const commit = { data, now, user: entry.customerId, conversation: entry.errand.conversationId };
  return new Books({ ...commit, key: `${entry.id}:${step}` }, entry.orderId);
}
