// This file runs in Medusa, and tells Guichet which records to read again. Copy it to src/subscribers/guichet.ts
// there, and set GUICHET_URL and GUICHET_HINT_SECRET.
import { createHmac } from "node:crypto";

type Container = { resolve<Service>(name: string): Service };
type Query = { graph(query: object): Promise<{ data: unknown[] }> };
type Orders = { updateOrders(id: string, changes: object): Promise<unknown> };

type Subject = { id: string; order_id?: string };
type Hint = { kind: "order" | "product" | "customer"; ref: string | undefined };
type HintFor = (subject: Subject, container: Container) => Hint | Promise<Hint>;

const order: HintFor = ({ id, order_id }) => ({ kind: "order", ref: order_id ?? id });
const product: HintFor = ({ id }) => ({ kind: "product", ref: id });
const customer: HintFor = ({ id }) => ({ kind: "customer", ref: id });

/** For an event about a part of a record. `field` leads from the part to the record's id. */
function ownerOf(entity: string, kind: Hint["kind"], field: string): HintFor {
  return async ({ id }, container) => {
    const { data } = await container.resolve<Query>("query").graph({ entity, fields: [field], filters: { id } });
    return { kind, ref: field.split(".").reduce((record, name) => Object(record)[name], data[0]) as Hint["ref"] };
  };
}

/** A capture or a refund may leave the order's time as it was. Moving it lets a later sync make up for a lost hint. */
const orderOfPayment: HintFor = async (payment, container) => {
  const hint = await ownerOf("payment", "order", "payment_collection.order.id")(payment, container);
  if (hint.ref) await container.resolve<Orders>("order").updateOrders(hint.ref, { updated_at: new Date() });
  return hint;
};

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
  "shipment.created": ownerOf("fulfillment", "order", "order.id"),
  "delivery.created": ownerOf("fulfillment", "order", "order.id"),
  "payment.captured": orderOfPayment,
  "payment.refunded": orderOfPayment,
  "product.created": product,
  "product.updated": product,
  "product.deleted": product,
  "product-variant.updated": ownerOf("variant", "product", "product_id"),
  "customer.created": customer,
  "customer.updated": customer,
  "customer.deleted": customer,
};

export const config = { event: Object.keys(HINTS) };

type Delivery = { event: { name: keyof typeof HINTS; data: Subject }; container: Container };

export default async function tellGuichet({ event, container }: Delivery): Promise<void> {
  const hint = await HINTS[event.name](event.data, container);
  if (!hint.ref) return;
  const { GUICHET_URL: url, GUICHET_HINT_SECRET: secret } = process.env;
  if (!url || !secret) throw new Error("set GUICHET_URL and GUICHET_HINT_SECRET");
  const body = JSON.stringify(hint);
  const signature = createHmac("sha256", secret).update(body).digest("hex");
  const response = await fetch(`${url}/v1/webhooks/medusa`, {
    method: "POST",
    headers: { "content-type": "application/json", "x-signature": signature },
    body,
    signal: AbortSignal.timeout(10_000),
  });
  if (!response.ok) throw new Error(`Guichet answered ${response.status}`);
}
