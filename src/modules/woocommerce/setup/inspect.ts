// How a connected site stands, for the command, the console and the doctor alike. It only reads.
import { z } from "zod";
import { MINUTE_MS } from "../../../base/time.ts";
import type { Config } from "../../../desk/config.ts";
import { ownSettings } from "../../../desk/settings/live.ts";
import { Api, type Transport } from "../api.ts";
import type { Keys } from "../keys.ts";
import { gatewaysOf } from "../read/gateways.ts";
import { isCustom } from "../read/status.ts";
import { nameIn, text } from "../read/values.ts";
import { woocommerceSettings } from "../settings.ts";
import { type Finding, finding } from "./findings.ts";
import { reach, unreachable } from "./reach.ts";
import { webhookGaps } from "./webhooks.ts";

/** A sync allows for five minutes, which must also cover the time that the site takes to save a change. */
const MAX_CLOCK_GAP_MS = 3 * MINUTE_MS;

const totalsSchema = z.array(z.object({ slug: z.string(), name: text, total: z.coerce.number() }));

export interface Standing {
  currency: string;
  /** Those that plugins have added, with how many orders have each. */
  statuses: { slug: string; name: string; orders: number }[];
  findings: Finding[];
}

/** Throws an `Obstacle` if the site cannot be read. */
export async function inspect(keys: Keys, config: Config, transport: Transport): Promise<Standing> {
  const api = new Api(() => keys, transport);
  const { currency, siteTime } = await reach(api, keys, transport);
  const clockGap = Math.abs((transport.now ?? Date.now)() - siteTime);
  const [gateways, totals, webhooks] = await Promise.all([
    gatewaysOf(api),
    api.get("reports/orders/totals", totalsSchema),
    webhookGaps(api, keys),
  ]).catch((error) => Promise.reject(unreachable(error)));

  const custom = totals.filter(({ slug }) => isCustom(slug));
  const mapped = ownSettings({ config }, woocommerceSettings).woocommerce.statuses;
  const { origin } = new URL(keys.site);
  const subjects: [Finding["code"], string[]][] = [
    ["clock", clockGap > MAX_CLOCK_GAP_MS ? [String(Math.round(clockGap / MINUTE_MS))] : []],
    ["webhooks_disabled", webhooks.disabled],
    ["webhooks_missing", webhooks.missing],
    ["statuses", custom.map(({ slug }) => slug).filter((slug) => !Object.hasOwn(mapped, slug))],
    ["origin", config.origins.includes(origin) ? [] : [origin]],
    ["no_refunds", gateways.filter((it) => it.isEnabled && !it.canRefund).map(({ title }) => title)],
  ];
  return {
    currency,
    statuses: custom.map(({ slug, name, total }) => ({ slug, name: nameIn(name) || slug, orders: total })),
    findings: subjects.flatMap(([code, names]) => (names.length > 0 ? finding(code, names.join(", ")) : [])),
  };
}
