import { createHmac } from "node:crypto";
import { z } from "zod";
import { sameSecret, unauthorized } from "../../desk/access.ts";
import type { RecordRef } from "../../platform/platform.ts";
import type { WebhookRequest } from "../../shop/tasks/connector.ts";
import { jsonIn } from "./api.ts";

const namedSchema = z.object({
  kind: z.enum(["order", "product", "customer"]),
  body: z.object({ id: z.int().min(1) }),
});

/** A signed body that names no record is not refused, since WooCommerce disables a webhook that keeps failing. */
export function recordsIn({ headers, body }: WebhookRequest, secret: string): RecordRef[] {
  const signature = createHmac("sha256", secret).update(body).digest("base64");
  if (!sameSecret(signature, headers.get("x-wc-webhook-signature") ?? ""))
    throw unauthorized("the X-WC-Webhook-Signature header is missing or wrong");
  const { data } = namedSchema.safeParse({ kind: headers.get("x-wc-webhook-resource"), body: jsonIn(body) });
  return data ? [{ kind: data.kind, ref: String(data.body.id) }] : [];
}
