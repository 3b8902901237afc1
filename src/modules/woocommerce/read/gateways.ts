import { z } from "zod";
import { MINUTE_MS } from "../../../base/time.ts";
import type { Api } from "../api.ts";
import type { Shop } from "./shop.ts";
import { fieldsOf, nameIn, text } from "./values.ts";

const KEEP_MS = 10 * MINUTE_MS;

const gatewaySchema = z.object({
  id: z.string(),
  title: text,
  enabled: z.coerce.boolean(),
  // PHP writes a list from which a plugin has removed an entry as an object.
  method_supports: z.union([z.array(z.unknown()), z.record(z.string(), z.unknown())]).catch([]),
});

/** Without `_fields`, the answer would hold the gateways' own secret keys. */
export async function gatewaysOf(api: Api) {
  const gateways = await api.get("payment_gateways", z.array(gatewaySchema), { query: fieldsOf(gatewaySchema) });
  return gateways.map(({ id, title, enabled, method_supports }) => ({
    id,
    title: nameIn(title) || id,
    isEnabled: enabled,
    canRefund: Object.values(method_supports).includes("refunds"),
  }));
}

/** Every order asks, so the answer is kept for a while. A refund asks the site again before it is sent. */
export function refundingGateways(api: Api, now: () => number): Shop["canRefund"] {
  let known: { at: number; gateways: Awaited<ReturnType<typeof gatewaysOf>> | undefined } | undefined;
  return async (id) => {
    if (!known || now() - known.at >= KEEP_MS)
      known = { at: now(), gateways: await gatewaysOf(api).catch(() => undefined) };
    return known.gateways?.some((gateway) => gateway.id === id && gateway.canRefund);
  };
}
