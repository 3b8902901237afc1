// Cancellations and new addresses.
import { noteFor } from "../../../platform/marks.ts";
import { attemptChange, type Changeable } from "../../../platform/tasks/changes.ts";
import { awaiting, giveUp, OPEN } from "../../../platform/tasks/send.ts";
import type { TaskReport } from "../../../shop/tasks/connector.ts";
import { amountIn } from "../money.ts";
import { CANCEL, UPDATE_ORDER } from "../mutations.ts";
import { CANCELLATION, type OrderNode } from "../queries.ts";
import { addressOf } from "../sync/customers.ts";
import { refreshOrder } from "../sync/orders.ts";
import { statusOf } from "../sync/status.ts";
import { addressInput } from "./address-input.ts";
import { mutateOnce, type ShopifyTask } from "./send.ts";

export function attemptShopifyChange(task: ShopifyTask): Promise<TaskReport> {
  return attemptChange(task, async (id) => {
    const { order } = await refreshOrder(task.link, id);
    return order ? changeable(task, order) : undefined;
  });
}

function changeable(task: ShopifyTask, order: OrderNode): Changeable {
  const { id, shippingAddress: present } = order;
  return {
    status: statusOf(order),
    isCancelled: Boolean(order.cancelledAt),
    paid: amountIn(task.currency, order, order.totalReceivedSet),
    address: addressOf(present),

    cancel: () =>
      mutateOnce(task, [CANCEL, { id, note: noteFor(task.entry) }], ({ jobResult }) => ({
        ...OPEN,
        ref: jobResult?.id,
      })),

    async followCancellation(ref) {
      const { node: job } = await task.link.api.run(CANCELLATION, { id: ref });
      const cause = job?.errors.map(({ message }) => message).join(" ") || "Shopify could not cancel it";
      return job?.status === "FAILED" ? { status: "failed", cause } : awaiting(task, "Shopify is still working on it");
    },

    move(to, confirm) {
      // The address is replaced whole, so who it is for is sent again.
      const { firstName, lastName, company, phone } = present ?? {};
      const place = addressInput(to, present);
      if (!place) return giveUp(task, "it was not sent, since Shopify needs a code for its region");
      const input = { id, shippingAddress: { ...place, firstName, lastName, company, phone } };
      return mutateOnce(task, [UPDATE_ORDER, { input }], confirm);
    },
  };
}
