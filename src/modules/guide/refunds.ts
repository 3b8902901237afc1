// Asking for a refund, and asking after one.
import type { Button, ChoiceOf } from "../../desk/buttons.ts";
import { orderCardsFrom } from "../../desk/order-cards.ts";
import { parseAmount, sum, toDecimal } from "../../shop/money.ts";
import { onLines } from "../../shop/tools/kit.ts";
import { listOrders } from "../../shop/tools/orders.ts";
import type { Dialogue } from "./dialogue.ts";
import { chosenOrder, lookUp, MAX_LISTED, type Order, remediesFor, sayNotInOrder } from "./orders.ts";
import { countsUpTo, isSettled, MAX_PART_BUTTONS, partOf } from "./parts.ts";
import { progressOf } from "./tracking.ts";

export async function refund(dialogue: Dialogue, choice: ChoiceOf<"refund">): Promise<void> {
  const order = await chosenOrder(dialogue, choice);
  if (!order) return;
  const { phrases } = dialogue;
  const { order_id: id, currency } = order;
  const draft = { kind: "refund" as const, order: id };
  const instead = (code: string) =>
    code === "return_first" ? waysToMoney(dialogue, order, choice) : remediesFor(dialogue, order, "cancel");
  const propose = (amount: string, line = phrases.preparing.refund(id)) =>
    dialogue.propose({ tool: "process_refund", args: { order_id: id, amount }, line, draft, instead });

  // With nothing refundable, or where goods come before money, any amount gets the shop's own reason why not.
  if (Number(order.refundable) <= 0 || !dialogue.offers("refund")) return propose(choice.amount || order.total);
  if (choice.amount === "" || namesOtherCurrency(dialogue.turn.text, currency))
    return dialogue.say(phrases.whichAmount, { draft, buttons: [dialogue.button("menu")] });
  if (choice.amount !== undefined) return propose(choice.amount);

  const part = await partOf(dialogue, order.lines, choice.part);
  if (part.isElsewhere) return sayNotInOrder(dialogue, id);
  if (part.lines.length === 0 && !choice.partial) return propose(order.refundable, phrases.wholeRefund);

  const minor = (decimal: string) => parseAmount(decimal, currency) ?? 0;
  // After a discount or an earlier refund, the goods may be worth more than is left.
  const capped = (amount: number) => toDecimal(Math.min(amount, minor(order.refundable)), currency);
  if (isSettled(part)) return propose(capped(sum(part.lines.map((it) => minor(it.unit_price) * (it.asked ?? 0)))));

  const button = (label: string, amount: string): Button => ({ label, choice: { ...draft, amount } });
  const some = (part.lines.length > 0 ? part.lines : order.lines).flatMap(({ name, quantity, unit_price }) =>
    countsUpTo(quantity).map((count) => button(`${count} × ${name}`, capped(minor(unit_price) * count))),
  );
  const buttons = [...some.slice(0, MAX_PART_BUTTONS), button(phrases.buttons.everything, order.refundable)];
  dialogue.say(phrases.whichPart, { buttons, draft });
}

/** The goods that were named for the refund are not asked for again. */
function waysToMoney(dialogue: Dialogue, order: Order, { part }: ChoiceOf<"refund">): Button[] {
  return remediesFor(dialogue, order, "return", "problem", "cancel", "withdraw").map(({ label, choice }) => {
    return { label, choice: choice.kind === "return" || choice.kind === "problem" ? { ...choice, part } : choice };
  });
}

/** For a discount code that was forgotten. Only the customer can say what it was worth, and the shop's limit binds. */
export async function goodwill(dialogue: Dialogue, choice: ChoiceOf<"goodwill">): Promise<void> {
  const order = await chosenOrder(dialogue, choice);
  if (!order) return;
  const { phrases, turn } = dialogue;
  const { order_id: id, currency } = order;
  const { amount, text } = choice;
  const draft = { ...choice, order: id, amount: undefined };
  if (!amount || namesOtherCurrency(turn.text, currency))
    return dialogue.say(phrases.whichDiscount, { draft, buttons: dialogue.buttons("person", "menu") });
  dialogue.propose({
    tool: "goodwill_refund",
    args: { order_id: id, amount, reason: text },
    line: phrases.preparing.refund(id),
    draft,
    draftIfRefused: draft,
  });
}

function namesOtherCurrency(text: string, currency: string): boolean {
  const own = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" }).format(0);
  const signs = text.match(/\p{Sc}/gu) ?? [];
  return signs.length > 0 && !signs.some((sign) => own.includes(sign));
}

/** Without an order's id, it tells of every recent order that has a refund, a return or a replacement. */
export async function refundStatus(dialogue: Dialogue, choice: ChoiceOf<"refund_status">): Promise<void> {
  const { phrases } = dialogue;
  const hasProgress = (order: Order) => progressOf(dialogue, order).length > 0;
  if (choice.order !== undefined) {
    const order = await chosenOrder(dialogue, choice);
    if (!order) return;
    if (hasProgress(order)) return showProgress(dialogue, [order]);
    const { order_id: id } = order;
    const ask: Button = { label: phrases.buttons.refundOrder(id), choice: { kind: "refund", order: id } };
    const mayAsk = Number(order.refundable) > 0 && dialogue.offers("refund");
    const next = [
      ...(mayAsk ? [ask] : remediesFor(dialogue, order, "return")),
      ...remediesFor(dialogue, order, "withdraw"),
    ];
    const buttons = [dialogue.button("person"), ...next, dialogue.button("menu")];
    return dialogue.say(phrases.noRefund(id), { buttons, order_id: id });
  }
  const listed = dialogue.requireCustomer(choice) && dialogue.outputOf(await dialogue.turn.call(listOrders, {}));
  if (!listed) return;
  const orders: Order[] = [];
  for (const { order_id } of listed.orders) {
    const order = orders.length < MAX_LISTED ? await lookUp(dialogue, order_id) : undefined;
    if (order && hasProgress(order)) orders.push(order);
  }
  // A phone shows the last card, so the orders that have a refund come last.
  const byRefund = orders.toSorted((a, b) => Number(Boolean(a.refunds)) - Number(Boolean(b.refunds)));
  if (orders.length > 0) showProgress(dialogue, byRefund);
  else dialogue.offer(phrases.noRefunds, "person", "refund", "return", "withdraw", "menu");
}

export function showProgress(dialogue: Dialogue, orders: Order[]): void {
  const { phrases } = dialogue;
  const states = orders.map((order) => {
    const heading = order.refunds ? phrases.refundsOf : phrases.buttons.aboutOrder;
    return onLines(heading(order.order_id), ...progressOf(dialogue, order));
  });
  const awaitsReturn = orders.some(({ refunds }) => refunds?.some(({ state }) => state === "awaiting_return"));
  const instructions = new Set(orders.map((order) => order.how_to_return));
  const next = onLines(awaitsReturn && phrases.returnAwaited, ...instructions);
  dialogue.say([...states, next].filter(Boolean).join("\n\n"), {
    orders: orderCardsFrom(orders),
    buttons: dialogue.buttons("person", "menu"),
  });
}
