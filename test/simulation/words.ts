// Reads what a customer was told back into claims, by the phrase catalogue, so that rewording a phrase breaks nothing.
import { remedies } from "../../src/lang/en/remedies.ts";
import { shop as en } from "../../src/lang/en/shop.ts";

export type Claim = { says: keyof typeof PHRASES; order: string; amount: number; link: string };

const SLOTS = { order: "[\\w-]+", amount: "€[\\d,.]+\\d", link: "https:\\S+", method: "[^.]+" };
const [order, amount, link] = ["<order>", "<amount>", "<link>"];
const { refund, connectorTasks, notices } = en;

const PHRASES = {
  ordered: [en.order.receipt(order, amount), en.order.receiptWithLink(order, amount)],
  cancelled: [en.cancel.receipt(order), notices.cancelledUnpaid(order)],
  /** The payment service is asked to pay, while the cancellation is only requested. */
  stopping: [`${en.cancel.requested(order)} ${en.money.requested(amount, "<method>")}`],
  tooLate: [remedies.tooLateToCancel(order)],
  replacing: [remedies.claim.replacementBooked(order)],
  replaced: [remedies.claim.replacementOrdered(order), notices.replacementShipped(order)],
  notReplaced: [remedies.claim.replacementDropped(order)],
  link: [connectorTasks.link(order, link)],
  received: [notices.paid(order)],
  promised: [refund.receipt(order, amount), refund.requested(order, amount)],
  paid: [connectorTasks.refunded(order, amount), notices.paidBack(order, amount)],
  failed: [connectorTasks.refundFailed(order, amount)],
  unknown: [connectorTasks.refundUnknown(order, amount)],
  dropped: [notices.refundDropped(order, amount)],
};

const PATTERNS = Object.entries(PHRASES).flatMap(([says, phrases]) =>
  phrases.map((phrase) => {
    const literal = phrase.replace(/[.()?]/g, "\\$&");
    return { says, pattern: new RegExp(literal.replace(/<(\w+)>/g, (slot, name) => `(?${slot}${SLOTS[name]})`)) };
  }),
);

export const cents = (amount: string | number) => Math.round(Number(String(amount).replace(/[€,]/g, "")) * 100);

export function claimIn(text: string): Claim | undefined {
  for (const { says, pattern } of PATTERNS) {
    const slots = pattern.exec(text)?.groups;
    if (slots) return { ...slots, says, amount: cents(slots.amount ?? 0) } as Claim;
  }
}
