import { parseHttpUrl } from "../../base/url.ts";
import type { FeatureSetup } from "../../desk/feature.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { ShopifyOptions } from "./connector.ts";
import type { Credentials } from "./token.ts";

export const VARIABLES = {
  shop: "GUICHET_SHOPIFY_SHOP",
  clientId: "GUICHET_SHOPIFY_CLIENT_ID",
  clientSecret: "GUICHET_SHOPIFY_CLIENT_SECRET",
} as const;

/** Undefined for a shop that does not use it. */
export function shopifyCredentials(env: FeatureSetup["env"]): Credentials | undefined {
  const [shop, clientId, clientSecret] = Object.values(VARIABLES).map(env);
  if (shop && clientId && clientSecret) return { shop: shopDomain(shop), clientId, clientSecret };
  const unset = Object.values(VARIABLES).filter((name) => !env(name));
  if (unset.length === Object.keys(VARIABLES).length) return undefined;
  throw new GuichetError("bad_setting", `Shopify also needs ${unset.join(" and ")}: run guichet connect shopify`);
}

/** From its handle, its domain or the address of its admin. The app's secret is sent there, so nothing else will do. */
export function shopDomain(typed: string): string {
  const forms = /^(?:https?:\/\/)?(?:admin\.shopify\.com\/store\/)?([a-z\d][a-z\d-]*)(?:\.myshopify\.com)?(?:\/.*)?$/;
  const handle = forms.exec(typed.trim().toLowerCase())?.[1];
  if (handle) return `${handle}.myshopify.com`;
  throw new GuichetError("bad_setting", `"${typed}" is not a shop's Shopify domain, such as grain.myshopify.com`);
}

export function shopifyOptions(
  app: Credentials,
  { env, config }: Pick<FeatureSetup, "env" | "config">,
): Omit<ShopifyOptions, "store"> {
  const url = env("GUICHET_SHOPIFY_URL");
  if (url !== undefined && !parseHttpUrl(url))
    throw new GuichetError("bad_setting", `GUICHET_SHOPIFY_URL: "${url}" is not an http or https origin`);
  return { ...app, url, unpaidDays: config.orders.unpaid_days, staffLanguage: config.staff_language };
}
