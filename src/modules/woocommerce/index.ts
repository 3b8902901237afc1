// Keeps the mirror in step with a WooCommerce shop, and does refunds, cancellations and chat orders there.
import { defineFeature } from "../../desk/feature.ts";
import { woocommerceModule } from "./module.ts";
import { NAME, woocommerceSettings } from "./settings.ts";

export const woocommerce = defineFeature({
  name: NAME,
  settings: woocommerceSettings,
  load({ config, env, isDemo, now }) {
    const options = { isDemo, now, secret: env("GUICHET_SECRET"), statuses: config.woocommerce.statuses };
    return (store) => woocommerceModule({ ...options, store });
  },
  check: async (setup) => (await import("./setup/doctor.ts")).checkWooCommerce(setup),
});
