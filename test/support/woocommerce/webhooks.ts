// The double's webhooks: their routes, the ping, the signature, and delivery, which is tried once.
import { createHash, createHmac } from "node:crypto";
import { z } from "zod";
import { customerJson, productJson } from "./catalog-routes.ts";
import { orderJson } from "./order-json.ts";
import { badRequest, boolean, fields, found, PAGING, page, phpJson, RestError } from "./rest.ts";

const TOPIC = /^((order|product|coupon)\.(created|updated|deleted|restored)|customer\.(created|updated|deleted))$/;
const STATUSES = ["active", "paused", "disabled"];
const FAILURES_ALLOWED = 6;
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#039;": "'" };
const NO_WEBHOOK = "woocommerce_rest_shop_webhook_invalid_id";

/** The record as it is now, not as it was. For one that has gone since, the body is the API's error. */
function payload(shop, { topic, id }) {
  const [resource, event] = topic.split(".");
  if (event === "deleted") return { id };
  const record = shop[`${resource}s`].get(id);
  if (!record)
    return { code: `woocommerce_rest_${resource}_invalid_id`, message: "Invalid ID.", data: { status: 404 } };
  return { order: orderJson, product: productJson, customer: customerJson }[resource](shop, record);
}

export function signedDelivery(shop, event, { id, secret }) {
  const body = phpJson(payload(shop, event));
  const key = secret.replace(/&(amp|lt|gt|quot|#039);/g, (entity) => ENTITIES[entity]);
  const [resource, verb] = event.topic.split(".");
  const headers = {
    "content-type": "application/json",
    "x-wc-webhook-source": `${shop.url}/`,
    ...{ "x-wc-webhook-topic": event.topic, "x-wc-webhook-resource": resource, "x-wc-webhook-event": verb },
    "x-wc-webhook-signature": createHmac("sha256", key).update(body).digest("base64"),
    "x-wc-webhook-id": String(id),
    // All that one webhook sends in one second has the same id.
    "x-wc-webhook-delivery-id": createHash("md5").update(`${id}${shop.time()}`).digest("hex"),
  };
  return { body, headers };
}

/** Returns the status of the answer, or 0 if there was none. */
async function post(shop, webhook, topic, request) {
  const answer = await shop.deliver(webhook.url, { method: "POST", redirect: "manual", ...request }).catch(() => null);
  await answer?.body?.cancel();
  shop.deliveries.push({ topic, status: answer?.status ?? 0 });
  return answer?.status ?? 0;
}

/** The seventh failure in a row disables it. Switching it on again does not clear the count: only a success does. */
export async function deliver(shop, webhook, event): Promise<void> {
  const status = await post(shop, webhook, event.topic, signedDelivery(shop, event, webhook));
  if (status >= 200 && status < 303) webhook.failures = 0;
  else if (webhook.failures >= FAILURES_ALLOWED) webhook.status = "disabled";
  else webhook.failures++;
}

/** It has no signature and no topic. WooCommerce wants exactly 200, but the API's answer does not say how it went. */
async function ping(shop, webhook): Promise<void> {
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  webhook.isPingAnswered = (await post(shop, webhook, "ping", { headers, body: `webhook_id=${webhook.id}` })) === 200;
}

/** The secret is never given back. */
function webhookJson(shop, { id, name, status, topic, url, created }) {
  const [resource, event] = topic.split(".");
  return { id, name, status, topic, resource, event, delivery_url: url, ...shop.dates("date_created", created) };
}

function checkWebhook({ topic, url }) {
  if (!TOPIC.test(topic ?? ""))
    throw badRequest("woocommerce_rest_shop_webhook_invalid_topic", "Webhook topic is required and must be valid.");
  if (!/^https?:\/\/\S+$/.test(url ?? ""))
    throw badRequest("woocommerce_rest_shop_webhook_invalid_delivery_url", "Webhook delivery URL must be a valid URL.");
}

const WEBHOOK = fields({
  ...{ name: z.string(), topic: z.string(), delivery_url: z.string(), secret: z.string() },
  status: z.enum(STATUSES),
});

export const webhookRoutes = {
  "GET webhooks": {
    takes: fields({ ...PAGING, orderby: z.enum(["date", "id"]), status: z.enum(["all", ...STATUSES]) }),
    run(shop, { params }) {
      const { status = "all", search = "" } = params;
      const webhooks = [...shop.webhooks.values()].filter(
        (it) => (status === "all" || it.status === status) && it.name.includes(search),
      );
      return page(shop, webhooks, params, (it) => webhookJson(shop, it));
    },
  },
  "GET webhooks/:id": {
    run: (shop, { ids: [id] }) => ({
      body: webhookJson(shop, found(shop.webhooks.get(id), NO_WEBHOOK, { status: 400 })),
    }),
  },
  // Nothing stops a second one with the same topic and address. It is active whatever status was asked for.
  "POST webhooks": {
    takes: WEBHOOK,
    run(shop, { params: { name = "Webhook", topic, delivery_url: url, secret } }) {
      checkWebhook({ topic, url });
      const id = shop.nextId("webhook");
      const webhook = { id, name, topic, url, secret: secret || `unknown-${id}`, status: "active", failures: 0 };
      shop.webhooks.set(id, Object.assign(webhook, { created: shop.time() }));
      return { status: 201, body: webhookJson(shop, webhook), waitFor: ping(shop, webhook) };
    },
  },
  "PUT webhooks/:id": {
    takes: WEBHOOK,
    run(shop, { ids: [id], params }) {
      const webhook = found(shop.webhooks.get(id), NO_WEBHOOK, { status: 400, message: "ID is invalid." });
      const { delivery_url: url = webhook.url, ...changes } = params;
      checkWebhook({ topic: changes.topic ?? webhook.topic, url });
      const hasMoved = url !== webhook.url;
      Object.assign(webhook, changes, { url });
      const needsPing = hasMoved && webhook.status === "active";
      return { body: webhookJson(shop, webhook), waitFor: needsPing && ping(shop, webhook) };
    },
  },
  "DELETE webhooks/:id": {
    takes: fields({ force: boolean }),
    run(shop, { ids: [id], params }) {
      if (!params.force)
        throw new RestError(501, "woocommerce_rest_trash_not_supported", "Webhooks cannot be trashed.", {
          isBug: true,
        });
      const webhook = found(shop.webhooks.get(id), NO_WEBHOOK);
      shop.webhooks.delete(id);
      return { body: webhookJson(shop, webhook) };
    },
  },
};
