// Which of the customer's own orders is meant, and what can still be done about it.

import type { Button, ChoiceOf } from "../../desk/buttons.ts";
import { hasLeft } from "../../shop/records.ts";
import { listOrders, lookupOrder } from "../../shop/tools/orders.ts";
import type { Dialogue, MenuItem } from "./dialogue.ts";
import { partOf } from "./parts.ts";

export type Order = NonNullable<Awaited<ReturnType<typeof lookUp>>>;
type Listed = Pick<Order, "order_id" | "status" | "total" | "refunded" | "requested_not_confirmed">;

export const MAX_LISTED = 6;

const isInForce = (order: Listed) => order.status !== "cancelled" && order.requested_not_confirmed !== "cancellation";
export const isToShip = (order: Listed) => isInForce(order) && !hasLeft(order);
const hasMoneyLeft = (order: Listed) => hasLeft(order) && order.refunded !== order.total;

/** Which orders are worth offering. The tools have the last word. */
const FITS = {
  track: () => true,
  refund_status: () => true,
  invoice: () => true,
  refund: hasMoneyLeft,
  return: hasMoneyLeft,
  problem: hasLeft,
  cancel: isToShip,
  change: isToShip,
  address: isToShip,
  exchange: isInForce,
  withdraw: isInForce,
  goodwill: isInForce,
} satisfies Record<string, (order: Listed) => boolean>;

const ONLY_READS: readonly string[] = ["track", "refund_status", "invoice"];

type AboutAnOrder = ChoiceOf<keyof typeof FITS>;

/** A button for each of these remedies that the shop offers, and that suits the order as it stands. */
export function remediesFor(dialogue: Dialogue, order: Order, ...kinds: (MenuItem & keyof typeof FITS)[]): Button[] {
  return dialogue
    .buttons(...kinds.filter((kind) => FITS[kind](order)))
    .map(({ label, choice }) => ({ label, choice: { ...choice, order: order.order_id } }));
}

export function standingOf({ phrases }: Dialogue, order: Order): string {
  return phrases.standing(order.order_id, phrases.status[order.status]);
}

export function sayNotInOrder(dialogue: Dialogue, order: string): void {
  dialogue.offer(dialogue.phrases.notInOrder(order), "track", "person", "menu");
}

/** Said at once, so that nobody answers questions about an order that can no longer be changed. */
export function sayTooLate(dialogue: Dialogue, order: Order): void {
  const text = `${standingOf(dialogue, order)} ${dialogue.turn.language.phrases.shop.refusals.too_late_to_change(order.order_id)}`;
  const instead = remediesFor(dialogue, order, "return", "withdraw");
  dialogue.say(text, { buttons: [...instead, ...dialogue.buttons("person", "menu")], order_id: order.order_id });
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
  if (outcome.status !== "refused") return unlessUnknown(dialogue, dialogue.outputOf(outcome), choice);
  const again = { label: dialogue.phrases.buttons.myOrders, choice: { ...choice, order: undefined } };
  dialogue.say(outcome.message, { buttons: [again, dialogue.button("menu")] });
  return undefined;
}

/** Every question that would follow depends on whether the order has left, and the tool would refuse in the end. */
function unlessUnknown(dialogue: Dialogue, order: Order | undefined, { kind }: AboutAnOrder): Order | undefined {
  if (order?.status !== "unknown" || ONLY_READS.includes(kind)) return order;
  const { shop, remedies } = dialogue.turn.language.phrases;
  const isAllRefunded = Number(order.paid) > 0 && order.refunded === order.paid;
  const explain = isAllRefunded ? shop.refusals.already_refunded : remedies.refusals.status_unknown;
  dialogue.offer(explain(order.order_id), "person", "menu");
  return undefined;
}

async function onlyCandidate(dialogue: Dialogue, choice: AboutAnOrder): Promise<string | undefined> {
  const { phrases } = dialogue;
  const listed = dialogue.outputOf(await dialogue.turn.call(listOrders, {}));
  if (!listed) return undefined;
  // An order in an unknown status could be the one that is meant, whatever is asked.
  const fitting = listed.orders.filter((order) => order.status === "unknown" || FITS[choice.kind](order));
  const candidates = await withTheGoods(dialogue, fitting, choice);
  if (candidates.length === 1) return candidates[0]?.order_id;

  const rows = candidates.slice(0, MAX_LISTED).map(({ order_id: order, status, total, currency, items }) => ({
    title: `${order} · ${phrases.shortStatus[status]}`,
    amount: dialogue.money(total, currency ?? listed.currency),
    note: items,
    button: { label: phrases.buttons.aboutOrder(order), choice: { ...choice, order } },
  }));
  // A photo may come before the order is chosen. Other requests leave the draft alone, since it may be a basket.
  const extra = choice.kind === "problem" ? { draft: choice } : {};
  if (rows.length > 0) dialogue.showList(phrases.whichOrder, rows, extra);
  else sayNoOrder(dialogue, listed.orders.length > 0 ? choice.kind : "track", listed.orders);
  return undefined;
}

function sayNoOrder(dialogue: Dialogue, kind: AboutAnOrder["kind"], orders: Listed[]): void {
  const { noOrderTo, noOrderLeft, noOrderToChange } = dialogue.phrases;
  const texts: Partial<Record<typeof kind, string>> = {
    ...noOrderTo,
    problem: noOrderLeft,
    change: noOrderToChange,
    address: noOrderToChange,
  };
  const instead = [
    ...(kind === "address" ? accountAddressButton(dialogue) : []),
    ...(orders.some(isToShip) ? dialogue.buttons("cancel") : []),
    ...(orders.some(hasMoneyLeft) && kind !== "address" ? dialogue.buttons("return") : []),
  ];
  dialogue.say(texts[kind] ?? noOrderTo.track, { buttons: [...instead, ...dialogue.buttons("person", "menu")] });
}

/** Empty if the shop keeps that change from the assistant. */
export function accountAddressButton(dialogue: Dialogue): Button[] {
  if (!dialogue.hasTool("change_customer_address")) return [];
  return [{ label: dialogue.phrases.buttons.accountAddress, choice: { kind: "address", text: "", account: true } }];
}

/** The orders that have the goods which the customer named, or all of them if none has. */
async function withTheGoods<Some extends Listed>(dialogue: Dialogue, orders: Some[], choice: AboutAnOrder) {
  const isAdding = choice.kind === "change" && choice.edit === "add";
  const part = "part" in choice && !isAdding ? choice.part : undefined;
  if (!part?.length || orders.length < 2) return orders;
  const having: Some[] = [];
  for (const order of orders) {
    const { lines = [] } = (await lookUp(dialogue, order.order_id)) ?? {};
    const named = await partOf(dialogue, lines, part);
    if (named.lines.length > 0 && named.isLikely) having.push(order);
  }
  return having.length > 0 ? having : orders;
}
