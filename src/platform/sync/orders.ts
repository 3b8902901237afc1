// Which of our orders each of a platform's is, and what it shows of our tasks.
import { z } from "zod";
import type { LedgerEntry } from "../../shop/entry.ts";
import { isFromPlatform } from "../../shop/records.ts";
import type { TaskReport, TaskUpdate } from "../../shop/tasks/connector.ts";
import type { Link } from "../link.ts";
import { chatOrderIds } from "./chat-orders.ts";
import { findReplacements } from "./replacements.ts";

/** What is needed of an order to tell which it is. */
export interface Identity {
  /** Its `paymentRef` in the mirror. */
  ref: string;
  number: string;
  /** Its customer's id here. */
  customerId: string | null;
  /** Any texts on it that could be a mark of ours. A customer must be unable to set them. */
  marks: readonly string[];
  total: number;
  isCancelled: boolean;
}

interface Sorted<Order> {
  /** The sales, by the id that each has here. */
  byId: Map<string, Order>;
  /** Orders can share a number. The importer keeps the one that it saw first, so these must be imported afterwards. */
  namesakes: Order[];
  /** What the free orders of replacements show of their tasks. */
  updates: TaskUpdate[];
}

const subjectSchema = z.object({ order: z.string() });

export async function sortOrders<Order>(
  link: Link,
  orders: readonly Order[],
  identify: (order: Order) => Identity,
): Promise<Sorted<Order>> {
  const { refs: replacements, updates } = await findReplacements(link, orders.map(identify));
  const sales = orders.filter((order) => !replacements.has(identify(order).ref));
  const chatIds = await chatOrderIds(link, sales.map(identify));
  const filedIds = await idsInFiles(link, sales.map(identify));
  const byId = new Map<string, Order>();
  const namesakes: Order[] = [];
  for (const order of sales) {
    const { ref, number } = identify(order);
    const id = chatIds.get(ref) ?? filedIds.get(ref) ?? number;
    if (byId.has(id)) namesakes.push(order);
    else byId.set(id, order);
  }
  return { byId, namesakes, updates };
}

/** By ref, the ids of the orders that a file has brought with a `#` more or less. As two, each could be refunded in full. */
async function idsInFiles({ data, now }: Link, orders: readonly Identity[]): Promise<Map<string, string>> {
  const respelt = ({ number }: Identity) => (number.startsWith("#") ? number.slice(1) : `#${number}`);
  const pairs = (await data.orders(orders.map(respelt), now())).flatMap((filed) => {
    const isIt = ({ ref, total }: Identity) =>
      isFromPlatform(filed) ? filed.paymentRef === ref : filed.total === total;
    const same = orders.find((order) => respelt(order) === filed.id && isIt(order));
    return same ? [[same.ref, filed.id] as const] : [];
  });
  return new Map(pairs);
}

/** What an order says that bears on a task. */
interface News extends Pick<Identity, "ref" | "isCancelled"> {
  /** Undefined while the platform shows no refund for that entry. */
  refundReport(entry: LedgerEntry): TaskReport | undefined;
  /** For an order that was placed in chat, what the customer has paid. Undefined while that is still awaited. */
  payment: number | undefined;
}

/** `ours` are the order's entries in the ledger. */
export function updatesOn({ name }: Link, ours: readonly LedgerEntry[], news: News): TaskUpdate[] {
  return ours.flatMap((entry) => (entry.errand?.connector === name ? (updateOf(entry, news) ?? []) : []));
}

function updateOf(entry: LedgerEntry, news: News): TaskUpdate | undefined {
  const { id: task, kind, state, errand: assignment } = entry;
  const { ref, payment } = news;
  if (kind === "refund") {
    const report = news.refundReport(entry);
    return report && report.status !== assignment?.status ? { task, report } : undefined;
  }
  if (kind === "order") {
    if (assignment?.status === "done" || payment === undefined) return undefined;
    return { task, report: { status: "done", payment: { ref, amount: payment }, keepsOrder: true } };
  }
  const isAboutIt = subjectSchema.safeParse(assignment?.request).data?.order === ref;
  if (kind === "cancellation" && state === "pending" && isAboutIt && news.isCancelled)
    return { task, report: { status: "done" } };
  return kind === "return" && assignment?.status === "open" ? { task } : undefined;
}
