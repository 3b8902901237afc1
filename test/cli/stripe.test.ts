import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { quickCommand } from "../support/quick-command.ts";
import { STRIPE_KEY } from "../support/stripe.ts";
import { shopPaidByStripe, stripeFor } from "../support/stripe-desk.ts";

test("guichet refund says what Stripe did", async () => {
  const { folder, guichet, json } = quickCommand();
  const file = shopPaidByStripe();
  const { stripe, url } = await stripeFor(file);
  const env = { GUICHET_STRIPE_KEY: STRIPE_KEY, GUICHET_STRIPE_URL: url };
  writeFileSync(join(folder, "shop.json"), JSON.stringify(file));
  await guichet(["import", "shop.json"]);
  const refund = (key) => json(["refund", "C001", "0100", "--amount", "10", "--key", key], { env });

  expect(await refund("a")).toMatchObject({ status: "refunded" });
  stripe.fault = () => "lost_reply";
  expect(await refund("b")).toMatchObject({ status: "pending", reason: "pending" });
  stripe.fault = ({ method }) => (method === "POST" ? "declined" : undefined);
  expect(await refund("c")).toMatchObject({ status: "pending", reason: "payout_failed" });
  expect(await refund("a")).toMatchObject({ status: "refunded" });
  expect(stripe.paidOut()).toHaveLength(2);
});

test("doctor finds a key that is wrong or cannot write, and creates nothing", async () => {
  const { json } = quickCommand();
  const { stripe, url } = await stripeFor(shopPaidByStripe());
  const env = { GUICHET_STRIPE_KEY: STRIPE_KEY, GUICHET_STRIPE_URL: url, GUICHET_STRIPE_WEBHOOK_SECRET: "whsec_a" };
  async function verdictWith(fault) {
    stripe.fault = fault;
    return (await json(["doctor"], { env })).checks.find(({ name }) => name === "stripe");
  }

  expect(await verdictWith(() => undefined)).toMatchObject({ status: "ok" });
  expect(await verdictWith(() => "revoked")).toMatchObject({ status: "failed" });
  for (const [resource, route] of [
    ["refunds", "/v1/refunds"],
    ["Checkout Sessions", "/v1/checkout/sessions"],
  ]) {
    const readOnly = ({ method, path }) => (method === "POST" && path === route ? "forbidden" : undefined);
    expect(await verdictWith(readOnly)).toMatchObject({ status: "failed", detail: `the key cannot write ${resource}` });
  }
  expect([stripe.refunds, stripe.sessions]).toEqual([[], []]);
});
