// Keeps the mirror in step with a Shopify shop, and does refunds, cancellations, returns and chat orders there.
import type { Feature } from "../../desk/feature.ts";
import { shopifyCredentials, shopifyOptions } from "./settings.ts";

export const shopify: Feature = {
  name: "shopify",

  async load(setup) {
    const app = setup.isDemo ? undefined : shopifyCredentials(setup.env);
    if (!app) return { name: "shopify", routes: async () => (await import("./routes.ts")).proxyRoutes(undefined) };
    const options = shopifyOptions(app, setup);
    const { shopifyModule } = await import("./module.ts");
    return (store) => shopifyModule({ ...options, store, now: setup.now });
  },

  check: async (setup) => (await import("./check.ts")).checkShopify(setup),
};
