// Finds out why a site cannot be read. Several causes give the same answer, so it takes more than one question.
import { z } from "zod";
import { messageOf, storable } from "../../../base/errors.ts";
import { type Api, answerIn, fetchJson, type Transport } from "../api.ts";
import type { Keys } from "../keys.ts";
import { Obstacle } from "./findings.ts";

const indexSchema = z.object({ namespaces: z.array(z.string()) });

/** WooCommerce knows the key, and does not accept it for this call. */
export const KEY_REFUSED = "woocommerce_rest_authentication_error";
const CURRENCY = "data/currencies/current";

/** Throws an `Obstacle`. No key is sent until the site has shown that it is WordPress. */
export async function reach(api: Api, keys: Keys, transport: Transport) {
  await findApi(keys.site, transport);
  try {
    const { value, headers } = await api.getWithHeaders(CURRENCY, z.object({ code: z.string() }));
    return { currency: value.code, siteTime: Date.parse(headers.get("date") ?? "") };
  } catch (error) {
    const { code, status } = answerIn(error) ?? {};
    if (code === KEY_REFUSED) throw new Obstacle("wrong_secret");
    if (code === "rest_no_route") throw new Obstacle("no_woocommerce");
    if (code && status === 403) throw new Obstacle("weak_user");
    if (code && status === 401) throw new Obstacle((await isKnown(keys, transport)) ? "dropped_header" : "wrong_key");
    throw unreachable(error);
  }
}

export function unreachable(error: unknown): Obstacle {
  return error instanceof Obstacle ? error : new Obstacle("unreachable", messageOf(error));
}

async function findApi(site: string, transport: Transport): Promise<void> {
  const indexAt = async (path: string) =>
    indexSchema.safeParse((await fetchJson(transport, new URL(`${site}${path}_fields=namespaces`))).value).data;
  const index = await indexAt("/wp-json/?").catch((error) => {
    const { status = 0, code, headers } = answerIn(error) ?? {};
    const target = status >= 300 && status < 400 && URL.parse(headers?.get("location") ?? "", site);
    if (target) throw new Obstacle("redirect", storable(target.origin + target.pathname.replace(/\/wp-json\/?$/, "")));
    // A plugin may keep the index from visitors.
    if (code && (status === 401 || status === 403)) return "hidden" as const;
    if (status !== 200 && status !== 404) throw unreachable(error);
    return undefined;
  });
  if (!index) throw new Obstacle((await indexAt("/?rest_route=/&").catch(() => {})) ? "permalinks" : "not_wordpress");
  if (index !== "hidden" && !index.namespaces.includes("wc/v3")) throw new Obstacle("no_woocommerce");
}

/**
 * A key that never arrives is answered like one that is unknown. In the address it does arrive, and WooCommerce objects
 * to a wrong secret only for a key that it knows. So the real secret stays out of the site's logs.
 */
async function isKnown({ site, consumerKey }: Keys, transport: Transport): Promise<boolean> {
  const url = new URL(`${site}/wp-json/wc/v3/${CURRENCY}?consumer_key=${consumerKey}&consumer_secret=none`);
  return fetchJson(transport, url).then(
    () => false,
    (error) => answerIn(error)?.code === KEY_REFUSED,
  );
}
