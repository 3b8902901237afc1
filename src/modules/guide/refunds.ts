// Asking for a refund, and asking after one.
import type { Button, ChoiceOf } from "../../desk/buttons.ts";
import { parseAmount, sum, toDecimal } from "../../shop/money.ts";
import { listOrders } from "../../shop/tools/orders.ts";
import type { Dialogue } from "./dialogue.ts";
import { chosenOrder, lookUp, MAX_LISTED, type Order, refundLines, sayNotInOrder } from "./orders.ts";
import { countsUpTo, isSettled, MAX_PART_BUTTONS, partOf } from "./parts.ts";

export async function refund(dialogue: Dialogue, choice: ChoiceOf<"refund">): Promise<void> {
  const order = await chosenOrder(dialogue, choice);
  if (!order) return;
  const { phrases } = dialogue;
  const { order_id: id, currency } = order;
  const draft = { kind: "refund" as const, order: id };
  const propose = (amount: string, line = phrases.preparing.refund(id)) =>
    dialogue.propose({ tool: "process_refund", args: { order_id: id, amount }, line, draft });

  // With nothing refundable, any amount gets the shop's own reason why.
  if (Number(order.refundable) <= 0) return propose(choice.amount || order.total);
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

function namesOtherCurrency(text: string, currency: string): boolean {
  const own = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" }).format(0);
  const signs = text.match(/\p{Sc}/gu) ?? [];
  return signs.length > 0 && !signs.some((sign) => own.includes(sign));
}

/** Without an order's id, it tells of every recent order that has a refund, made or under way. */
export async function refundStatus(dialogue: Dialogue, choice: ChoiceOf<"refund_status">): Promise<void> {
  const { phrases } = dialogue;
  if (choice.order !== undefined) {
    const order = await chosenOrder(dialogue, choice);
    if (!order) return;
    const { order_id: id } = order;
    const state = stateOf(dialogue, order);
    if (state) return dialogue.offer(state, "person", "menu");
    const ask: Button = { label: phrases.buttons.refundOrder(id), choice: { kind: "refund", order: id } };
    const buttons = [
      dialogue.button("person"),
      ...(Number(order.refundable) > 0 ? [ask] : []),
      dialogue.button("menu"),
    ];
    return dialogue.say(phrases.noRefund(id), { buttons, order_id: id });
  }
  const listed = dialogue.requireCustomer(choice) && dialogue.outputOf(await dialogue.turn.call(listOrders, {}));
  if (!listed) return;
  const states: string[] = [];
  for (const { order_id } of listed.orders) {
    const order = states.length < MAX_LISTED ? await lookUp(dialogue, order_id) : undefined;
    const state = order && stateOf(dialogue, order);
    if (state) states.push(state);
  }
  if (states.length > 0) dialogue.offer(states.join("\n\n"), "person", "menu");
  else dialogue.offer(phrases.noRefunds, "person", "refund", "menu");
}

function stateOf(dialogue: Dialogue, order: Order): string | undefined {
  const { phrases } = dialogue;
  const awaitsReturn = order.returns?.some(({ kind, state }) => kind !== "exchange" && state === "awaiting_items");
  const lines = [...refundLines(dialogue, order), ...(awaitsReturn ? [phrases.returnAwaited] : [])];
  return lines.length > 0 ? [phrases.refundsOf(order.order_id), ...lines].join("\n") : undefined;
}
