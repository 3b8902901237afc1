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
expectTypeOf(await run.plan(clerk, plan)).toExtend<PlanReport>();

const listOrders = defineRead({
  name: "list_orders",
  description: "The orders.",
  input: z.object({ most: z.number() }),
  run: (): { orders: Order[]; pair: [string, number]; hasMore: boolean; at: Date } => ({
    orders: [],
    pair: ["a", 1],
    hasMore: false,
    at: new Date(),
  }),
});

// What a plan returns comes back with values in place of its references.
const refunding = definePlan((step) => {
  const { orders, pair, hasMore, at } = step("list", listOrders, { most: 5 });
  step("count", listOrders, { most: orders.length }, { when: hasMore, unless: [orders.length, "==", 0] });
  step("pair", refund, { order: pair[0], cents: pair[1] });
  const refunds = step.each(orders, ({ id, payment }) =>
    step("refund", refund, { order: id, cents: payment.cents }, { when: [payment.cents, ">", 0] }),
  );
  const known = step.each(["1", "2"], (id) => step("known", getOrder, { id }));

  // @ts-expect-error A reference has no value yet, so this would always be true.
  if (orders.length) step("never", listOrders, { most: 1 });
  // @ts-expect-error So would this.
  if (hasMore) step("never", listOrders, { most: 1 });
  // @ts-expect-error It cannot be compared.
  orders.length > 0;
  // @ts-expect-error Nor gone through.
  orders.map(() => 1);
  // @ts-expect-error Only numbers have an order.
  step("text", listOrders, { most: 1 }, { when: [pair[0], ">", 0] });
  return { refunds, known, total: orders.length, at };
});
const { output } = await run.plan(clerk, refunding);
expectTypeOf(output).toEqualTypeOf<{
  refunds: { reference: string }[] | undefined;
  known: Order[] | undefined;
  total: number | undefined;
  at: string | undefined;
}>();
