import { createContext } from "preact";
import type { Body, Schemas } from "../../../../api-types.ts";
import { api, explain, SERVER } from "../../../lib/api.ts";
import type { Loaded } from "../../../lib/data.ts";
import { t } from "../../../words/index.ts";

export type Connection = Schemas["WooCommerceConnection"];
export type Check = Schemas["WooCommerceCheck"];

/** Undefined while no shop is connected. */
export const CheckContext = createContext<Loaded<Check> | undefined>(undefined);

class Obstacle extends Error {}

export function sentenceFor({ code, subject }: Schemas["WooCommerceFinding"]): string {
  return t.woocommerce.findings[code](subject);
}

/** What is not given stays as it is, so with nothing this only sets the webhooks up again. */
export async function connect({ url }: Connection, given: Body<"PUT /v1/admin/woocommerce"> = {}): Promise<void> {
  const { obstacle } = await api<Check>("PUT", "/woocommerce", { ...given, url: url ?? SERVER });
  if (obstacle) throw new Obstacle(sentenceFor(obstacle));
}

export function whyNotConnected(error: unknown): string {
  return error instanceof Obstacle ? error.message : explain(error);
}
