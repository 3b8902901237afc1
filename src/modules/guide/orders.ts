// The customer's own orders: which one is meant, where it is, and cancelling it.

import type { ChoiceOf } from "../../desk/buttons.ts";
import { listOrders, lookupOrder } from "../../shop/tools/orders.ts";
import type { Dialogue } from "./dialogue.ts";
import { partOf } from "./parts.ts";

export type AboutAnOrder = ChoiceOf<"track" | "refund" | "refund_status" | "cancel" | "return">;
export type Order = NonNullable<Awaited<ReturnType<typeof lookUp>>>;

export const MAX_LISTED = 6;
type Listed = { order_id: string; status: string; total: string; refunded: string };

export const hasLeft = ({ status }: Listed) => status === "shipped" || status === "delivered";
const hasMoneyLeft = (order: Listed) => hasLeft(order) && order.refunded !== order.total;

/** Which orders are worth offering. The tools have the last word. */
const FITS: Record<AboutAnOrder["kind"], (order: Listed) => boolean> = {
  track: () => true,
  refund_status: () => true,
  refund: hasMoneyLeft,
  return: hasMoneyLeft,
  cancel: ({ status }) => status === "pending" || status === "processing",
};

export async function track(dialogue: Dialogue, choice: ChoiceOf<"track">): Promise<void> {
  const order = await chosenOrder(dialogue, choice);
  if (!order) return;
  const { phrases } = dialogue;
  const parcels = (order.tracking ?? []).map(({ carrier, number, url }) =>
    phrases.tracking([carrier, number, url].filter(Boolean).join(" ")),
  );
  const lines = [
    standingOf(dialogue, order),
    ...(order.requested_not_confirmed === "cancellation" ? [phrases.cancellationRequested] : []),
    ...(parcels.length === 0 && order.status === "shipped" ? [phrases.noTracking] : parcels),
    ...order.lines.map(({ quantity, name }) => `• ${quantity} × ${name}`),
    ...(Number(order.total) > 0 ? [phrases.total(dialogue.money(order.total, order.currency))] : []),
    ...refundLines(dialogue, order),
  ];
  dialogue.say(lines.join("\n"), { buttons: [dialogue.button("menu")], order_id: order.order_id });
}

export function standingOf({ phrases }: Dialogue, order: Order): string {
  return phrases.standing(order.order_id, phrases.status[order.status]);
}

export function refundLines(dialogue: Dialogue, order: Order): string[] {
  const line = (phrase: (amount: string) => string, amount = "0") =>
    Number(amount) > 0 ? [phrase(dialogue.money(amount, order.currency))] : [];
  const { refunded, refundPending } = dialogue.phrases;
  return [...line(refunded, order.refunded), ...line(refundPending, order.refund_pending)];
}

export async function cancel(dialogue: Dialogue, choice: ChoiceOf<"cancel">): Promise<void> {
  const order = await chosenOrder(dialogue, choice);
  if (!order) return;
  const { phrases } = dialogue;
  const { order_id: id } = order;
  const { lines, isElsewhere } = await partOf(dialogue, order.lines, choice.part);
  if (isElsewhere) return sayNotInOrder(dialogue, id);
  const keepsSome =
    lines.length < order.lines.length || lines.some(({ asked, quantity }) => (asked ?? quantity) < quantity);
  if (lines.length > 0 && keepsSome && FITS.cancel(order)) {
    const whole = { label: phrases.buttons.cancelOrder(id), choice: { kind: "cancel" as const, order: id } };
    return dialogue.say(phrases.onlyWholeOrders, { buttons: [dialogue.button("person"), whole] });
  }
  dialogue.propose({ tool: "cancel_order", args: { order_id: id }, line: phrases.preparing.cancel(id) });
}

export function sayNotInOrder(dialogue: Dialogue, order: string): void {
  dialogue.offer(dialogue.phrases.notInOrder(order), "track", "person", "menu");
}

export async function lookUp({ turn }: Dialogue, id: string) {
  const outcome = await turn.call(lookupOrder, { order_id: id });
  return outcome.status === "ok" ? outcome.output : undefined;
}

/** The order that was named, or the only one that it can be. Otherwise the customer is asked, or told why not. */
export async function chosenOrder(dialogue: Dialogue, choice: AboutAnOrder): Promise<Order | undefined> {
  if (!dialogue.requireCustomer(choice)) return undefined;
  const id = choice.order ?? (await onlyCandidate(dialogue, choice));
  if (id === undefined) return undefined;
  const outcome = await dialogue.turn.call(lookupOrder, { order_id: id });
  if (outcome.status !== "refused") return dialogue.outputOf(outcome);
  const again = { label: dialogue.phrases.buttons.myOrders, choice: { ...choice, order: undefined } };
  dialogue.say(outcome.message, { buttons: [again, dialogue.button("menu")] });
  return undefined;
}

async function onlyCandidate(dialogue: Dialogue, choice: AboutAnOrder): Promise<string | undefined> {
  const { phrases } = dialogue;
  const listed = dialogue.outputOf(await dialogue.turn.call(listOrders, {}));
  if (!listed) return undefined;
  const candidates = await withTheGoods(dialogue, listed.orders.filter(FITS[choice.kind]), choice);
  if (candidates.length === 1) return candidates[0]?.order_id;

  const rows = candidates.slice(0, MAX_LISTED).map(({ order_id: order, status, total, items }) => ({
    title: `${order} · ${phrases.shortStatus[status]}`,
    amount: dialogue.money(total, listed.currency),
    note: items,
    button: { label: phrases.buttons.aboutOrder(order), choice: { ...choice, order } },
  }));
  if (rows.length > 0) dialogue.showList(phrases.whichOrder, rows);
  else {
    const kind = listed.orders.length > 0 && choice.kind !== "refund_status" ? choice.kind : "track";
    dialogue.offer(phrases.noOrderTo[kind], "person", "menu");
  }
  return undefined;
}

/** The orders that have the goods which the customer named, or all of them if none has. */
async function withTheGoods<Some extends Listed>(dialogue: Dialogue, orders: Some[], choice: AboutAnOrder) {
  const part = "part" in choice ? choice.part : undefined;
  if (!part?.length || orders.length < 2) return orders;
  const having: Some[] = [];
  for (const order of orders) {
    const { lines = [] } = (await lookUp(dialogue, order.order_id)) ?? {};
    const named = await partOf(dialogue, lines, part);
    if (named.lines.length > 0 && named.isSure) having.push(order);
  }
  return having.length > 0 ? having : orders;
}
