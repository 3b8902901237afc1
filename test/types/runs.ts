// What a coordinator and a plan know of the tools that they call.
import {
  defineAction,
  defineAgent,
  defineFinding,
  definePlan,
  defineRead,
  type Outcome,
  type PlanReport,
  type Run,
} from "guichet";
import { expectTypeOf } from "vitest";
import { z } from "zod";

type Order = { id: string; payment: { cents: number } };

const verified = defineFinding("verified", (value: { isVerified: boolean }) => value.isVerified);

const getOrder = defineRead({
  name: "get_order",
  description: "An order.",
  input: z.object({ id: z.string() }),
  run({ id }, { found }): Order {
    found(verified, id, { isVerified: true });
    // @ts-expect-error The value must be of the finding's type.
    found(verified, id, { isVerified: "yes" });
    return { id, payment: { cents: 100 } };
  },
});

const refund = defineAction({
  name: "refund",
  description: "Refunds an order.",
  input: z.object({ order: z.string(), cents: z.number() }),
  prepare: ({ cents }) => ({ terms: { cents }, recap: "Refund?" }),
  commit: () => ({ receipt: "Refunded.", output: { reference: "r1" } }),
});

const clerk = defineAgent({ name: "clerk", instructions: "Help.", tools: [getOrder, refund] });
declare const run: Run;

// A call takes the tool's arguments and gives its output. A call by name gives plain JSON.
const call = run.caller(clerk);
expectTypeOf(await call(getOrder, { id: "1" })).toEqualTypeOf<Outcome<Order>>();
expectTypeOf(await call("get_order", { id: "1" })).toEqualTypeOf<Outcome>();
// @ts-expect-error The id is a string.
await call(getOrder, { id: 1 });

const outcome = await call(refund, { order: "1", cents: 100 });
if (outcome.status === "done") expectTypeOf(outcome.effect.output).toEqualTypeOf<{ reference: string }>();
// @ts-expect-error There is no effect until the status says so.
outcome.effect;

// A grant sees the action's terms, and a finding has its value's type.
run.grant(refund, { scope: null, covers: (terms) => expectTypeOf(terms).toEqualTypeOf<{ cents: number }>() });
expectTypeOf(run.finding(verified, "1")).toEqualTypeOf<{ isVerified: boolean } | undefined>();

// In a plan, a reference goes wherever its value would.
const plan = definePlan((step) => {
  const order = step("order", getOrder, { id: "1" });
  const refunded = step("refund", refund, { order: order.id, cents: order.payment.cents });
  step("again", getOrder, { id: refunded.reference });
  // @ts-expect-error A reference to a string is no number.
  step("mistyped", refund, { order: order.id, cents: order.id });
  // @ts-expect-error The output has no such field.
  step("misspelt", getOrder, { id: order.number });
  // @ts-expect-error An argument is missing.
  step("short", refund, { order: "1" });
  // @ts-expect-error A reference has no value yet.
  order.payment.cents.toFixed();
});
expectTypeOf(await run.plan(clerk, plan)).toEqualTypeOf<PlanReport>();
