// The changes that Guichet can ask of Medusa. Guichet sends each once, and then reads its outcome from the order.
import { type Platform, PlatformError } from "guichet/desk";
import type { Client } from "./client.ts";
import { toMajor } from "./money.ts";
import type { MedusaOrder } from "./orders.ts";
import { isManual, leftOf, paymentsOf } from "./payments.ts";

type Changes = Pick<Platform<MedusaOrder>, "refund" | "cancel" | "changeAddress" | "openReturn">;

export function changes(client: Client): Changes {
  /** While staff have an edit or a return half made, Medusa would pay a refund and then fail to record it. */
  async function requireNoEdit(order: MedusaOrder): Promise<void> {
    const query = { status: ["pending", "requested"], fields: "id" };
    const { order_changes } = await client
      .get<{ order_changes: unknown[] }>(`orders/${order.ref}/changes`, query)
      .catch((cause) => {
        throw new PlatformError("not_run", cause.message, { cause });
      });
    if (order_changes.length > 0) throw new PlatformError("not_run", "the order has an unfinished change in Medusa");
  }

  return {
    async refund(order, { mark, amount }) {
      if (order.status === "cancelled") throw refusal("Medusa cannot record a refund on a cancelled order");
      const payment = paymentsOf(order.source).find((each) => leftOf(each) >= amount);
      if (!payment) throw refusal("no single payment has that much left to refund");
      if (isManual(payment)) throw refusal("it was paid by hand, so Medusa cannot pay it back");
      await requireNoEdit(order);
      await client.post(`payments/${payment.id}/refund`, { amount: toMajor(amount, order.currency), note: mark });
    },

    // Medusa also pays back all that is left, and answers 200 even if the provider declines that.
    async cancel(order) {
      if (order.status === "processing") throw refusal("it is packed, so its fulfilment has to be cancelled first");
      await requireNoEdit(order);
      await client.post(`orders/${order.ref}/cancel`);
    },

    // Medusa keeps the recipient's name and the country.
    async changeAddress(order, { line1, line2, city, region, postalCode }) {
      const shipping_address = { address_1: line1, address_2: line2, city, province: region, postal_code: postalCode };
      await client.post(`orders/${order.ref}`, { shipping_address });
    },

    // This takes three calls. If an earlier try stopped between them, its draft is thrown away first.
    async openReturn(order, { note, items }) {
      const draft = order.returns?.find((each) => each.status === "unfinished" && each.note === note);
      if (draft) await client.delete(`returns/${draft.ref}/request`);
      else await requireNoEdit(order);
      const { return: begun } = await client.post<{ return: { id: string } }>("returns", {
        order_id: order.ref,
        // Staff cannot receive a return that has no location.
        location_id: order.source.fulfillments.find(({ canceled_at }) => !canceled_at)?.location_id,
        metadata: { guichet: note },
      });
      const units = items.map(({ line, quantity }) => ({ id: line, quantity, internal_note: note }));
      await client.post(`returns/${begun.id}/request-items`, { items: units });
      await client.post(`returns/${begun.id}/request`);
    },
  };
}

const refusal = (reason: string) => new PlatformError("refused", reason);
