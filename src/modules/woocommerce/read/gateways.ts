import { z } from "zod";
import type { Api } from "../api.ts";
import { fieldsOf, nameIn, text } from "./values.ts";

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
