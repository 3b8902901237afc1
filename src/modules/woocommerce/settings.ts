// What the shop's own order statuses mean, under `woocommerce` in guichet.yaml.
import { z } from "zod";
import { jobKindsOf } from "../../platform/job-kinds.ts";

export const NAME = "woocommerce";
export const TITLE = "WooCommerce";
export const JOBS = jobKindsOf(NAME);

const slug = z.string().regex(/^(?!wc-)[\w-]{1,40}$/);
const meaning = z.enum(["pending", "processing", "partly_shipped", "shipped", "delivered", "cancelled"]);
const statuses = z.record(slug, meaning, {
  error: ({ code }) => (code === "invalid_key" ? "expected the slug of a status, without its wc-" : undefined),
});

export const woocommerceSettings = {
  woocommerce: z.strictObject({ statuses: statuses.default({}) }).prefault({}),
};

/** By slug. */
export type Statuses = Record<string, z.output<typeof meaning>>;
