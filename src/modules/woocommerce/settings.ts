// What the shop's own order statuses mean, under `woocommerce` in guichet.yaml.
import { z } from "zod";
import { jobKindsOf } from "../../platform/job-kinds.ts";

export const NAME = "woocommerce";
export const TITLE = "WooCommerce";
export const JOBS = jobKindsOf(NAME);

const slug = z.string().regex(/^(?!wc-)[\w-]{1,40}$/, "expected the slug of a status, without its wc-");
const meaning = z.enum(["pending", "processing", "partly_shipped", "shipped", "delivered", "cancelled"]);

export const woocommerceSettings = {
  woocommerce: z.strictObject({ statuses: z.record(slug, meaning).default({}) }).prefault({}),
};

/** By slug. */
export type Statuses = Record<string, z.output<typeof meaning>>;
