// Tells Guichet which records to read again. Copy this file to src/subscribers in your Medusa project, and set
// GUICHET_URL and GUICHET_HINT_SECRET there.
const { createHmac } = require("node:crypto");

const order = ({ id, order_id }) => ({ kind: "order", ref: order_id ?? id });
const product = ({ id }) => ({ kind: "product", ref: id });
const customer = ({ id }) => ({ kind: "customer", ref: id });

async function lookUp(container, entity, id, field) {
  const { data } = await container.resolve("query").graph({ entity, fields: [field], filters: { id } });
  return field.split(".").reduce((record, name) => record?.[name], data[0]);
}

async function orderOfParcel({ id }, container) {
  return { kind: "order", ref: await lookUp(container, "fulfillment", id, "order.id") };
}

async function productOfVariant({ id }, container) {
  return { kind: "product", ref: await lookUp(container, "variant", id, "product_id") };
}

async function orderOfPayment({ id }, container) {
  const ref = await lookUp(container, "payment", id, "payment_collection.order.id");
  // A capture or a refund may leave the order's time as it was. Moving it lets a later sync make up for a lost hint.
  if (ref) await container.resolve("order").updateOrders(ref, { updated_at: new Date() });
  return { kind: "order", ref };
}

const HINTS = {
  "order.placed": order,
  "order.updated": order,
  "order.canceled": order,
  "order.completed": order,
  "order.fulfillment_created": order,
  "order.fulfillment_canceled": order,
  "order.return_requested": order,
  "order.return_received": order,
  "order-edit.confirmed": order,
  "shipment.created": orderOfParcel,
  "delivery.created": orderOfParcel,
  "payment.captured": orderOfPayment,
  "payment.refunded": orderOfPayment,
  "product.created": product,
  "product.updated": product,
  "product.deleted": product,
  "product-variant.updated": productOfVariant,
  "customer.created": customer,
  "customer.updated": customer,
};

exports.config = { event: Object.keys(HINTS) };

exports.default = async function tellGuichet({ event, container }) {
  const hint = await HINTS[event.name](event.data, container);
  if (!hint.ref) return;
  const body = JSON.stringify(hint);
  const signature = createHmac("sha256", process.env.GUICHET_HINT_SECRET).update(body).digest("hex");
  const response = await fetch(`${process.env.GUICHET_URL}/v1/webhooks/medusa`, {
    method: "POST",
    headers: { "content-type": "application/json", "x-signature": signature },
    body,
    signal: AbortSignal.timeout(10_000),
  });
  if (!response.ok) throw new Error(`Guichet answered ${response.status}`);
};
