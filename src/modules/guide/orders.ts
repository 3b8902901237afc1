// The customer's own orders: where one is, refunds and cancellations.

import type { ChoiceOf } from "../../desk/buttons.ts";
import { listOrders, lookupOrder } from "../../shop/tools/orders.ts";
import type { Dialogue } from "./dialogue.ts";

type AboutAnOrder = ChoiceOf<"track" | "refund" | "cancel" | "return">;

const MAX_LISTED = 6;
type Listed = { status: string; total: string; refunded: string };

export const hasLeft = ({ status }: Listed) => status === "shipped" || status === "delivered";
const hasMoneyLeft = (order: Listed) => hasLeft(order) && order.refunded !== order.total;

/** Which orders are worth offering. The tools have the last word. */
const FITS: Record<AboutAnOrder["kind"], (order: Listed) => boolean> = {
  track: () => true,
  refund: hasMoneyLeft,
  return: hasMoneyLeft,
  cancel: ({ status }) => status === "pending" || status === "processing",
};

export async function track(dialogue: Dialogue, choice: ChoiceOf<"track">): Promise<void> {
  const order = await chosenOrder(dialogue, choice);
  if (!order) return;
  const { phrases } = dialogue;
  const amountLine = (phrase: (amount: string) => string, amount = "0") =>
    Number(amount) > 0 ? [phrase(dialogue.money(amount, order.currency))] : [];
  const parcels = (order.tracking ?? []).map(({ carrier, number, url }) =>
    phrases.tracking([carrier, number, url].filter(Boolean).join(" ")),
  );
  const lines = [
    phrases.standing(order.order_id, phrases.status[order.status]),
    ...(order.requested_not_confirmed === "cancellation" ? [phrases.cancellationRequested] : []),
    ...(parcels.length === 0 && order.status === "shipped" ? [phrases.noTracking] : parcels),
    ...order.lines.map(({ quantity, name }) => `• ${quantity} × ${name}`),
    ...amountLine(phrases.total, order.total),
    ...amountLine(phrases.refunded, order.refunded),
    ...amountLine(phrases.refundPending, order.refund_pending),
  ];
  dialogue.offer(lines.join("\n"), "menu");
}

export async function refund(dialogue: Dialogue, choice: ChoiceOf<"refund">): Promise<void> {
  const order = await chosenOrder(dialogue, choice);
  if (!order) return;
  const isRefundable = Number(order.refundable) > 0;
  if (isRefundable && choice.amount === undefined) dialogue.say(dialogue.phrases.wholeRefund);
  // With nothing refundable, any amount gets the shop's own reason why.
  const amount = choice.amount ?? (isRefundable ? order.refundable : order.total);
  dialogue.explain(await dialogue.turn.call("process_refund", { order_id: order.order_id, amount }));
}

export async function cancel(dialogue: Dialogue, choice: ChoiceOf<"cancel">): Promise<void> {
  const order = await chosenOrder(dialogue, choice);
  if (order) dialogue.explain(await dialogue.turn.call("cancel_order", { order_id: order.order_id }));
}

/** The order that was named, or the only one that it can be. Otherwise the customer is asked, or told why not. */
export async function chosenOrder(dialogue: Dialogue, choice: AboutAnOrder) {
  if (!dialogue.requireCustomer(choice)) return undefined;
  const id = choice.order ?? (await onlyCandidate(dialogue, choice));
  if (id === undefined) return undefined;
  const outcome = await dialogue.turn.call(lookupOrder, { order_id: id });
  if (outcome.status !== "refused") return dialogue.outputOf(outcome);
  const again = { label: dialogue.phrases.buttons.myOrders, choice: { kind: choice.kind } };
  dialogue.say(outcome.message, { buttons: [again, dialogue.button("menu")] });
  return undefined;
}

async function onlyCandidate(dialogue: Dialogue, choice: AboutAnOrder): Promise<string | undefined> {
  const { phrases } = dialogue;
  const listed = dialogue.outputOf(await dialogue.turn.call(listOrders, {}));
  if (!listed) return undefined;
  const candidates = listed.orders.filter(FITS[choice.kind]);
  if (candidates.length === 1) return candidates[0]?.order_id;

  const rows = candidates.slice(0, MAX_LISTED).map(({ order_id: order, status, total, items }) => ({
    title: `${order} · ${phrases.shortStatus[status]}`,
    amount: dialogue.money(total, listed.currency),
    note: items,
    button: { label: phrases.buttons.aboutOrder(order), choice: { ...choice, order } },
  }));
  if (rows.length > 0) dialogue.showList(phrases.whichOrder, rows);
  else dialogue.offer(phrases.noOrderTo[listed.orders.length > 0 ? choice.kind : "track"], "person", "menu");
  return undefined;
}
