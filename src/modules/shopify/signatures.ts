// What Shopify signs with the app's secret: its webhooks, and the requests that its app proxy passes on.
import { createHmac, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { GuichetError } from "../../runtime/index.ts";
import { gid, type Kind } from "./ids.ts";
import type { Credentials } from "./token.ts";

const PROXY_TOLERANCE_MS = 90_000;

const id = z.int().optional().catch(undefined);
const bodySchema = z.object({
  id,
  order_id: id,
  inventory_item_id: id,
  order: z.object({ id }).optional().catch(undefined),
});
type Body = z.output<typeof bodySchema>;

const ofOrder = (body: Body): [Kind, number?] => ["Order", body.order_id ?? body.order?.id];

/** By the first word of the topic. */
const RECORDS = new Map<string, (body: Body) => [Kind, number?]>([
  ["orders", (body) => ["Order", body.id]],
  ["products", (body) => ["Product", body.id]],
  ["customers", (body) => ["Customer", body.id]],
  ["inventory_levels", (body) => ["InventoryItem", body.inventory_item_id]],
  ["refunds", ofOrder],
  ["order_transactions", ofOrder],
  ["fulfillments", ofOrder],
  ["returns", ofOrder],
]);

/**
 * Shopify signs these run together, with no separator. Among further parameters, which a visitor can add, the same
 * text could be cut up so as to name another customer.
 */
const proxySchema = z.strictObject({
  logged_in_customer_id: z.string().regex(/^\d{0,19}$/),
  path_prefix: z.string().regex(/^[\w/-]+$/),
  shop: z.string(),
  timestamp: z.string().regex(/^\d+$/),
  signature: z.string(),
});

export function recordIn(app: Credentials, { headers, body }: { headers: Headers; body: string }): string | undefined {
  if (!isSigned(app, body, headers.get("x-shopify-hmac-sha256") ?? "", "base64"))
    throw new GuichetError("unauthorized", "the X-Shopify-Hmac-Sha256 header is missing or wrong");
  const read = RECORDS.get(headers.get("x-shopify-topic")?.split("/")[0] ?? "");
  if (!read || headers.get("x-shopify-shop-domain") !== app.shop) return undefined;
  const [kind, number] = read(parseBody(body));
  return number === undefined ? undefined : gid(kind, number);
}

export function customerIn(app: Credentials, query: URLSearchParams, now: number): string | null {
  const refusal = (why: string) => new GuichetError("unauthorized", `this is not from Shopify's app proxy: ${why}`);
  const { data } = proxySchema.safeParse(Object.fromEntries(query));
  if (!data || query.size !== Object.keys(data).length) throw refusal("it has other parameters than Shopify's");
  const { signature, ...signed } = data;
  const text = Object.entries(signed)
    .map(([name, value]) => `${name}=${value}`)
    .sort();
  if (!isSigned(app, text.join(""), signature, "hex")) throw refusal("the signature is wrong");
  // The app may be installed on other shops too, whose customers have numbers of their own.
  if (signed.shop !== app.shop) throw refusal("it is for another shop");
  if (Math.abs(now - Number(signed.timestamp) * 1000) > PROXY_TOLERANCE_MS) throw refusal("it is too old");
  return signed.logged_in_customer_id || null;
}

function isSigned({ clientSecret }: Credentials, text: string, signature: string, encoding: "hex" | "base64"): boolean {
  const [expected, given] = [
    createHmac("sha256", clientSecret).update(text).digest(),
    Buffer.from(signature, encoding),
  ];
  return given.length === expected.length && timingSafeEqual(given, expected);
}

function parseBody(body: string): Body {
  try {
    return bodySchema.parse(JSON.parse(body));
  } catch (cause) {
    throw new GuichetError("bad_input", "the body is not a JSON object", { cause });
  }
}
