// The double's routes for refunds, with all that can go wrong between WooCommerce and the gateway.
import { z } from "zod";
import { refundJson } from "./order-json.ts";
import { booked, itemsOf } from "./orders.ts";
import { boolean, fields, found, integer, metaData, POST_PAGING, page, RestError } from "./rest.ts";
import { minor, sum } from "./site.ts";

export type RefundFault =
  /** The gateway says no. The record is deleted, and the answer is a 500. */
  | "declined"
  /** The gateway pays, but its answer never comes. The record is deleted, and the answer is the same 500. */
  | "gateway_timeout"
  /** The same, and at `catchUp` the gateway's own webhook books the payout, under a reason of its own. */
  | "gateway_timeout_booked"
  /** PHP dies before or after the gateway pays. The record stays, with `refunded_payment` false and no meta. */
  | "died_unpaid"
  | "died_paid"
  /** A 504 while the gateway is being called. The record is there, and at `catchUp` it is paid or deleted. */
  | "slow_gateway"
  | "slow_declined";

/** These errors give WordPress their status in a form that it does not read, so each is sent as a 500. */
const misreported = (data, code, message, isBug = false) => new RestError(500, code, message, { data, isBug });
const cannotRefund = (message) => misreported(500, "woocommerce_rest_cannot_create_order_refund", message);
const noOrder = () => misreported(404, "woocommerce_rest_invalid_order_id", "Invalid order ID.");
const phpDied = () =>
  new RestError(500, "internal_server_error", "<p>There has been a critical error on this website.</p>");

const figure = z.union([z.number(), z.string().regex(/^-?\d+(\.\d+)?$/)]);
const taxes = z.array(z.object({ id: integer, refund_total: figure }));
const NEW_REFUND = fields({
  ...{ amount: z.string().regex(/^-?\d+(\.\d+)?$/), reason: z.string(), api_refund: boolean, api_restock: boolean },
  // Delivery and fees are named here too, by the ids of their own lines.
  line_items: z.array(fields({ id: integer, quantity: integer, refund_total: figure, refund_tax: taxes })),
  ...{ meta_data: metaData, dp: integer },
});

function refundedItems(order, { params, ignore }) {
  return (params.line_items ?? []).flatMap(({ id, quantity, refund_total = 0, refund_tax = [] }) => {
    const item = itemsOf(order).find((it) => it.id === id);
    if (!item) ignore(`line_items with the id ${id}`);
    for (const tax of refund_tax) if (tax.id !== order.tax?.id) ignore(`refund_tax with the id ${tax.id}`);
    const total = minor(refund_total, order.currency);
    const tax = sum(refund_tax.map((it) => minor(it.refund_total, order.currency)));
    return item && (quantity || total || tax) ? [{ item, quantity, total, tax }] : [];
  });
}

/** Returns why the gateway did not pay, or did not say that it had. */
function callGateway(shop, order, { amount, reason }, fault): string | undefined {
  const gateway = shop.gateways[order.gateway];
  if (!gateway) return "La passerelle de paiement de cette commande n’existe pas.";
  if (!gateway.supports.includes("refunds")) return "Cette passerelle ne rembourse pas automatiquement.";
  if (fault === "died_unpaid") throw phpDied();
  const isDeclined = fault === "declined" || fault === "slow_declined";
  const payout = isDeclined ? undefined : shop.payOut(order, amount, reason);
  if (fault === "died_paid") throw phpDied();
  if (payout && fault === "gateway_timeout_booked") shop.underWay.push(() => shop.bookPayout(payout));
  const isHeard = payout && !fault?.startsWith("gateway_timeout");
  // The messages are in the site's language, so they tell a client nothing.
  return isHeard ? undefined : "La passerelle de paiement a rencontré une erreur.";
}

function createRefund(shop, request) {
  const { ids, params, fault } = request;
  const order = shop.orders.get(ids[0]);
  if (!order) throw noOrder();
  const items = refundedItems(order, request);
  const ofItems = sum(items.map(({ total, tax }) => total + tax));
  const amount = params.amount === undefined ? ofItems : minor(params.amount, order.currency);
  if (amount < 0)
    throw misreported(400, "woocommerce_rest_invalid_order_refund", "Refund amount must be greater than zero.", true);
  // This is the only guard. It knows nothing of the order's status, or of whether the order was ever paid.
  if (amount > order.total - booked(order)) throw cannotRefund("Montant de remboursement non valide.");

  const refund = shop.openRefund(order, { amount, reason: params.reason, items });
  const finish = () => {
    const { api_refund = true, api_restock = true, meta_data = [] } = params;
    const failure = api_refund && callGateway(shop, order, refund, fault);
    if (failure) {
      shop.deleteRefund(order, refund);
      throw cannotRefund(failure);
    }
    refund.isPaid = api_refund;
    shop.closeRefund(order, refund, { restock: api_restock });
    for (const { key, value } of meta_data) shop.setMeta(refund, key, value);
    // Some versions leave this field out of the answer to a write, so a client has to read the refund again.
    const { refunded_payment: _, ...body } = refundJson(shop, order, refund, params.dp);
    return { status: 201, body };
  };
  return fault === "slow_gateway" || fault === "slow_declined" ? { stillRunning: finish } : finish();
}

export const refundRoutes = {
  "POST orders/:id/refunds": { takes: NEW_REFUND, run: createRefund },
  "GET orders/:id/refunds": {
    takes: fields({ ...POST_PAGING, dp: integer }),
    run(shop, { ids: [id], params }) {
      const order = shop.orders.get(id);
      return page(shop, order?.refunds ?? [], params, (refund) => refundJson(shop, order, refund, params.dp));
    },
  },
  "GET orders/:id/refunds/:id": {
    takes: fields({ dp: integer }),
    run(shop, { ids: [orderId, id], params }) {
      const order = shop.orders.get(orderId);
      const refund = order?.refunds.find((it) => it.id === id);
      found(refund, "woocommerce_rest_shop_order_refund_invalid_id");
      return { body: refundJson(shop, order, refund, params.dp) };
    },
  },
};
