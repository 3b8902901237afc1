// What an order's payments say of its money.
import type { PlatformOrder } from "guichet/desk";
import { sum, toMinor } from "./money.ts";
import type { Order, Payment } from "./order-fields.ts";

export const paymentsOf = (order: Order) => order.payment_collections.flatMap(({ payments }) => payments);

export const capturedOf = ({ captures }: Payment) => sum(captures.map(({ amount }) => amount));

/** The provider that Medusa comes with books a refund, and moves no money. */
export const isManual = ({ provider_id }: Payment) => provider_id === "pp_system_default";

/** In minor units. */
export function leftOf(payment: Payment): number {
  return toMinor(capturedOf(payment) - sum(payment.refunds.map(({ amount }) => amount)), payment.currency_code);
}

/**
 * Medusa lists a refund before it asks the provider, and deletes it if that fails. Only a transaction on the order
 * shows that it was paid. That names the refund, or else the payment if a cancellation made it.
 */
export function refundsOf({ transactions }: Order, payment: Payment): PlatformOrder["refunds"] {
  const transactionOn = (id: string) => transactions.find((it) => it.reference === "refund" && it.reference_id === id);
  const cancelledAt = transactionOn(payment.id)?.created_at;

  return payment.refunds.map(({ id, amount, note, created_at }) => {
    const isRecorded = transactionOn(id) !== undefined;
    const emptiedIt = leftOf(payment) <= 0 && payment.refunds.every((other) => other.created_at <= created_at);
    const cameAfterwards = cancelledAt !== undefined && created_at > cancelledAt;
    const byCancellation = emptiedIt && !note && !isRecorded && !cameAfterwards;
    const isPaid = byCancellation ? cancelledAt !== undefined : isRecorded;
    return {
      ref: id,
      at: Date.parse(created_at),
      amount: toMinor(amount, payment.currency_code),
      status: isPaid && !isManual(payment) ? "paid" : "booked",
      note,
      byCancellation,
    };
  });
}
