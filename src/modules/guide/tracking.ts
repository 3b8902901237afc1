// Where an order is, whether it is late, and how far its refunds, returns and replacements have got.
import type { Button, ChoiceOf } from "../../desk/buttons.ts";
import { orderCardsFrom } from "../../desk/order-cards.ts";
import { shortList } from "../../shop/labels.ts";
import { onLines, paragraph } from "../../shop/tools/kit.ts";
import { dayOf } from "../../shop/tools/order-facts.ts";
import type { Dialogue } from "./dialogue.ts";
import { goodsOf } from "./goods.ts";
import { chosenOrder, type Order, remediesFor, standingOf } from "./orders.ts";

export async function track(dialogue: Dialogue, choice: ChoiceOf<"track">): Promise<void> {
  const order = await chosenOrder(dialogue, choice);
  if (order) showOrder(dialogue, order);
}

export function showOrder(dialogue: Dialogue, order: Order): void {
  const { phrases } = dialogue;
  const lacksTracking = order.status === "shipped" && !order.tracking;
  const { verdict, buttons } = timingOf(dialogue, order);
  const lines = order.lines.map(({ quantity, name }) => `• ${quantity} × ${name}`);
  const paragraphs = [
    factsOf(dialogue, order),
    paragraph(verdict, lacksTracking && phrases.noTracking),
    onLines(...shortList(lines, dialogue.turn.language)),
    order.how_to_return,
  ];
  dialogue.say(paragraphs.filter(Boolean).join("\n\n"), {
    orders: orderCardsFrom([order]),
    buttons: [...buttons, dialogue.button("menu")],
    order_id: order.order_id,
  });
}

/** Whether the shop's delivery times say that it is too early to call the parcel lost. */
export function isStillExpected(dialogue: Dialogue, order: Order): boolean {
  return order.status === "shipped" && order.late !== undefined && !countsAsLost(dialogue, order);
}

function countsAsLost({ desk }: Dialogue, { counts_as_lost_from: from }: Order): boolean {
  return from !== undefined && from <= (dayOf(desk.now()) ?? "");
}

/** The verdict on the order's timing, and what the customer can do about it. */
function timingOf(dialogue: Dialogue, order: Order): { verdict?: string; buttons: Button[] } {
  const { phrases, turn } = dialogue;
  const { order_id: id, expected_by: expected, counts_as_lost_from: lostFrom } = order;
  if (order.status === "unknown") return { buttons: [dialogue.button("person")] };
  const isDelivered = order.status === "delivered";
  if (!expected) return { buttons: isDelivered ? remediesFor(dialogue, order, "problem") : [] };
  // Nobody waits for a parcel that is being stopped, or that has been refunded or sent again.
  if (order.requested_not_confirmed === "cancellation" || isMadeUpFor(order)) return { buttons: [] };
  if (!order.late) return { verdict: phrases.onTime(dialogue.day(expected)), buttons: [] };

  const late = phrases.late(dialogue.day(expected));
  if (countsAsLost(dialogue, order)) {
    const lost: Button = {
      label: phrases.buttons.lost,
      choice: { kind: "problem", text: "", order: id, problem: "lost" },
    };
    return { verdict: paragraph(late, phrases.countsAsLost), buttons: [lost, dialogue.button("person")] };
  }
  const wait = lostFrom && turn.language.phrases.remedies.claim.notLostYet(id, dialogue.day(lostFrom));
  return {
    verdict: paragraph(late, wait),
    buttons: [...remediesFor(dialogue, order, "cancel"), dialogue.button("person")],
  };
}

function isMadeUpFor({ status, refundable, replacements = [] }: Order): boolean {
  return status === "shipped" && (Number(refundable) === 0 || replacements.some(({ state }) => state !== "not_sent"));
}

/** All that the order's card shows, for front ends that have only text. */
function factsOf(dialogue: Dialogue, order: Order): string {
  const { phrases, turn } = dialogue;
  const { fact } = turn.language.phrases.withdrawal;
  const labels = turn.language.phrases.widget.order;
  const dated = (label: string, day: string | undefined) => day && `${label} ${dialogue.day(day)}`;
  const toCome = goodsOf(order, (line) => line.still_to_come ?? 0).map(({ quantity, name }) => `${quantity} × ${name}`);
  return onLines(
    standingOf(dialogue, order),
    order.requested_not_confirmed === "cancellation" && phrases.cancellationRequested,
    dated(labels.placedOn, order.placed_on),
    dated(labels.shippedOn, order.shipped_on),
    dated(labels.deliveredOn, order.delivered_on),
    ...(order.tracking ?? []).map(({ carrier, number, url }) =>
      phrases.tracking([carrier, number, url].filter(Boolean).join(" ")),
    ),
    toCome.length > 0 && fact(labels.toCome, shortList(toCome, dialogue.turn.language).join(", ")),
    Number(order.total) > 0 && phrases.total(dialogue.money(order.total, order.currency)),
    ...progressOf(dialogue, order),
  );
}

/** A line for each return, replacement and refund, with its state in the card's own words, and the day that it got there. */
export function progressOf(dialogue: Dialogue, order: Order): string[] {
  const { phrases, turn } = dialogue;
  const { returns = [], replacements = [], refunds = [], currency } = order;
  const { fact } = turn.language.phrases.withdrawal;
  const { requests, returnStates, replacementStates, refundStates } = turn.language.phrases.widget.order;
  const line = (what: string, state: string | undefined, on: string | undefined) =>
    [what, state, on && dialogue.day(on)].filter(Boolean).join(" · ");
  return [
    ...returns.map(({ kind, items, state, on }) => line(fact(requests[kind], items), returnStates[state], on)),
    ...replacements.map(({ items, state, on }) =>
      line(fact(requests.replacement, items), replacementStates[state], on),
    ),
    ...refunds.map(({ amount, state, on }) => {
      const money = dialogue.money(amount, currency);
      if (state === "paid") return line(phrases.refunded(money), undefined, on);
      return line(phrases.refundPending(money), refundStates[state], on);
    }),
  ];
}
