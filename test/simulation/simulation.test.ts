import { expect, test } from "vitest";
import type { ServiceMaker } from "./service.ts";
import { shopifyService } from "./shopify-service.ts";
import { simulate } from "./simulate.ts";
import { stripeService } from "./stripe-service.ts";
import { woocommerceService } from "./woocommerce-service.ts";

const SERVICES: Record<string, ServiceMaker> = {
  Stripe: stripeService,
  Shopify: shopifyService,
  WooCommerce: woocommerceService,
};

const FIRST = Number(process.env.TEST_SEED ?? 1);
/** A seed takes longer on a platform, whose orders are read again and again. */
const DEFAULT_RUNS = { Stripe: 40, Shopify: 30, WooCommerce: 30 };
const isOnDemand = process.env.TEST_RUNS !== undefined;

test.each(Object.keys(SERVICES))(
  "with %s, the auditor finds nothing",
  async (name) => {
    const runs = Number(process.env.TEST_RUNS ?? DEFAULT_RUNS[name]);
    const [findings, totals] = [[], {}];
    for (let seed = FIRST; seed < FIRST + runs; seed++) {
      const outcome = await simulate(seed, SERVICES[name]);
      const found = outcome.findings.map((finding) => `seed ${seed}, ${finding}`);
      findings.push(...found);
      if (isOnDemand && (found.length > 0 || seed % 100 === 0)) console.log(found.join("\n") || `seed ${seed}`);
      for (const [what, count] of Object.entries(outcome.tally)) totals[what] = (totals[what] ?? 0) + count;
      if (runs === 1) console.log(outcome.story.join("\n"));
    }
    if (isOnDemand) console.table(Object.fromEntries(Object.entries(totals).sort()));
    expect(findings).toEqual([]);
    // Books in which nothing happened would balance too.
    if (runs >= 30) expect(totals["refunds at the service: paid"]).toBeGreaterThan(runs);
    const replacements = name === "Stripe" ? "replacements by staff" : "replacements at the service";
    if (runs >= 30) expect(totals[replacements]).toBeGreaterThan(runs / 20);
  },
  60_000 + Number(process.env.TEST_RUNS ?? 70) * 3_000,
);

test("a seed replays to the millisecond, and another seed differs", async () => {
  const first = await simulate(7, stripeService);
  expect(await simulate(7, stripeService)).toEqual(first);
  expect((await simulate(8, stripeService)).story).not.toEqual(first.story);
});
