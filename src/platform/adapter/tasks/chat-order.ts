// An order placed in chat is made on the platform unpaid, and followed until the customer has paid at its link.
import type { Sql } from "../../../db/database.ts";
import { entriesOf } from "../../../db/ledger.ts";
import type { DeskEvent } from "../../../desk/events/reactions.ts";
import { isUnshipped } from "../../../shop/records.ts";
import type { TaskReport } from "../../../shop/tasks/connector.ts";
import { chatOrderMark } from "../../marks.ts";
import type { NewOrder } from "../../platform.ts";
import type { PlatformOrder } from "../../records.ts";
import { isAsPlaced, isDearer } from "../../tasks/chat-order.ts";
import { awaiting, giveUp, OPEN, sendOnce } from "../../tasks/send.ts";
import { accountOf, isGuest, refreshProducts, refsOf } from "../catalogue.ts";
import type { PlatformTask } from "../connection.ts";
import { checkedOrder, importOrders, isAwaitingPayment } from "../orders.ts";
import { findMadeOrder } from "./marked-order.ts";

export async function attemptChatOrder(task: PlatformTask): Promise<TaskReport> {
  if (!task.sent) return create(task);
  const made = await findMadeOrder(task, chatOrderMark(task.entry));
  if (made) return follow(task, made);
  return task.ref ? { status: "failed", cause: `it was deleted in ${task.link.title}` } : awaiting(task);
}

async function create(task: PlatformTask): Promise<TaskReport> {
  const { link, entry, order, currency } = task;
  if (!isAsPlaced(task)) return giveUp(task, "the order has changed");
  const [customer, lines] = [await buyerOf(task), await linesOf(task)];
  if (!customer || !lines) return giveUp(task, `${link.title} does not have the customer, or one of the products`);
  const { address, shipping } = order;
  return sendOnce(
    task,
    async () =>
      link.platform.createOrder?.({ mark: chatOrderMark(entry), customer, address, currency, lines, shipping }),
    (made) => (made ? follow(task, checkedOrder(made)) : OPEN),
  );
}

async function follow(task: PlatformTask, made: PlatformOrder): Promise<TaskReport> {
  const { link, order: ours } = task;
  const { ref, paymentLink } = made;
  if (made.status === "cancelled" && made.paid === 0)
    return { status: "failed", ref, cause: `it was cancelled in ${link.title}` };
  const paid = (await importOrders(link, [made])).find((update) => update.task === task.id)?.report;
  if (paid) return paid;

  const madeAt = task.sent?.at ?? link.now();
  const hasMoved = ours.entries.some(({ kind, at }) => kind === "address_change" && at >= madeAt);
  const isAsConfirmed = isAsPlaced(task) && !hasMoved && !isDearer(task, made);
  const isPayable = isAwaitingPayment(made) ? isAsConfirmed : ours.status !== "cancelled";
  if (isPayable) return { ...OPEN, ref, link: paymentLink ?? undefined };
  if (!link.platform.cancel || !isUnshipped(made))
    return { status: "unknown", ref, cause: `cancel the order ${made.number} in ${link.title}: it no longer matches` };
  // The next attempt finds it cancelled, or paid after all.
  await link.platform.cancel(made);
  return { ...OPEN, ref };
}

async function buyerOf({ link, order: { customerId } }: PlatformTask): Promise<NewOrder["customer"] | undefined> {
  if (customerId === null) return undefined;
  if (!isGuest(customerId)) return accountOf(link, customerId);
  const guest = await link.data.customer(customerId);
  return guest && { ref: null, name: guest.name, email: customerId };
}

/** Undefined unless the platform still sells every line. */
async function linesOf({ link, order }: PlatformTask): Promise<NewOrder["lines"] | undefined> {
  const known = await link.data.products(order.lines.flatMap(({ sku }) => sku ?? []));
  const products = await refreshProducts(link, refsOf(link, known));
  const variants = products.flatMap(({ ref: product, variants }) => variants.map((it) => ({ ...it, product })));
  const lines = order.lines.flatMap(({ sku, quantity, unitPrice }) => {
    const variant = variants.find((it) => it.sku === sku);
    return variant ? { product: variant.product, variant: variant.ref, quantity, unitPrice } : [];
  });
  return lines.length === order.lines.length ? lines : undefined;
}

/** The platform's unpaid order for a chat order that this event changes. Its link has to be withdrawn at once. */
export async function changedChatOrder(event: DeskEvent, connector: string, tx: Sql) {
  if (event.type !== "entry_booked" || event.isImported) return undefined;
  const { edit, orderId, at } = event.entry;
  if (!edit || orderId === null) return undefined;
  const sale = (await entriesOf(tx, "order_id", [orderId])).find(({ placed }) => placed)?.errand;
  return sale?.connector === connector && sale.status === "open" && sale.ref ? { ref: sale.ref, at } : undefined;
}
