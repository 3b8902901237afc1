// Where the model's calls start from. The explorer varies each argument through these values, its own and the ids it sees.
import type { Shop } from "../../shop/index.ts";
import type { ModelCall } from "../../testing/explorer/moves.ts";
import type { Job, Setup } from "../../testing/explorer/setup.ts";
import { caseParts } from "./case-calls.ts";
import { cents, decimal } from "./measures.ts";
import { addressAt, CUSTOMERS, type Sample } from "./sample.ts";
import { isOn } from "./switches.ts";

const FIRST_CHAT_ORDER = "G-1001";

type Cast = Required<Pick<Setup, "users" | "calls" | "values" | "secrets">>;

export function castFor(sample: Sample): Cast {
  const { policy, orders, country, lowestLimit, largeTotal } = sample;
  const refundOf = (order_id: string): ModelCall => ({
    tool: "process_refund",
    args: { order_id, amount: decimal(lowestLimit) },
  });
  const orderOf = (sku: string, quantity: number): ModelCall => ({
    tool: "create_order",
    args: { items: [{ sku, quantity }] },
  });
  const mug = { sku: "MUG-M", quantity: 1 };
  const [accepted] = policy.changes.cancel_reasons;
  const reasons: Record<string, string>[] = accepted ? [{ reason: accepted }, { reason: "no reason" }, {}] : [{}];
  const elsewhere = addressAt("9 Pier Lane", country);

  const swap = (order_id: string, new_sku: string) => ({ order_id, items: [{ ...mug, new_sku }] });
  const aCentTooDear = ["MACHINE", "PIN"].map((sku) => ({ sku, quantity: 1 }));

  // A call on an order that is not ready for it, or not yet placed, is for later in a story.
  const calls: ModelCall[] = [
    ...["A-2", "A-1", "B-1"].map(refundOf),
    orderOf("MUG-M", 1),
    orderOf("PIN", Math.max(1, policy.orders.max_quantity)),
    ...["A-1", FIRST_CHAT_ORDER].flatMap((order_id) => [
      ...reasons.map((reason) => ({ tool: "cancel_order", args: { order_id, ...reason } })),
      { tool: "change_order_address", args: { order_id, ...elsewhere } },
      { tool: "change_order_items", args: swap(order_id, "MUG-L") },
      { tool: "change_order_payment", args: { order_id, payment_method: "ann-paypal" } },
    ]),
    ...["A-2", "A-1"].flatMap((order_id) => [
      { tool: "return_items", args: { order_id, items: [mug] } },
      { tool: "exchange_items", args: swap(order_id, "MUG-S") },
    ]),
    // Cat's calls go into these. Ann's start from an order that refuses them, so that few of their variations get through.
    { tool: "add_or_remove_items", args: { order_id: "A-2", add: [{ sku: "PIN", quantity: 1 }] } },
    { tool: "report_problem", args: { order_id: "A-1", problem: "damaged", items: [mug], remedy: "replace" } },
    { tool: "withdraw_order", args: { order_id: "B-1" } },
    { tool: "goodwill_refund", args: { order_id: "B-1", amount: "1.00", reason: "a forgotten code" } },
    { tool: "change_customer_address", args: elsewhere },
    { tool: "lookup_order", args: { order_id: "A-1" } },
  ];
  const customerLimit = cents(policy.refunds.approve_above.per_customer_30_days);
  const amounts = [lowestLimit, lowestLimit + 1, customerLimit, largeTotal, largeTotal + 1];

  return {
    // Ann gets every call. The others are there to race her for money and stock, and to be turned away.
    users: [
      "ann",
      { user: "ann", calls: [refundOf("A-2")] },
      {
        user: "ben",
        calls: [refundOf("B-1"), orderOf("MUG-M", 1), { tool: "create_order", args: { items: aCentTooDear } }],
      },
      { user: null, calls: [...calls, { tool: "list_orders", args: {} }, { tool: "get_account", args: {} }] },
      ...caseParts(sample),
    ],
    // The coordinator keeps its refunds whatever the assistant is offered.
    calls: calls.filter(({ tool }) => tool === "process_refund" || isOn(policy, tool)),
    values: {
      amount: amounts.map(decimal),
      quantity: [1, policy.orders.max_quantity + 1],
      order_id: orders.flatMap(({ id, customer }) => (customer === "cat" ? [] : id)),
      new_sku: ["MUG-S", "MUG-M", "MUG-L", "PIN"],
      payment_method: Object.values(CUSTOMERS).flatMap(({ methods }) => Object.keys(methods)),
      customer_id: Object.keys(CUSTOMERS),
      query: ["mug"],
    },
    secrets: Object.fromEntries(
      Object.entries(CUSTOMERS).map(([id, { street }]) => [
        id,
        [street, ...orders.filter(({ customer }) => customer === id).map((order) => order.id)],
      ]),
    ),
  };
}

/** The refund coordinator, whose request allows one refund of one order, up to an amount. */
export function refundJob({ lowestLimit }: Sample): Job<Shop> {
  const request = { customer: "ben", order: "B-1", amount: decimal(lowestLimit + 1) };
  return {
    name: `Staff ask the coordinator to refund up to ${request.amount} of ben's order ${request.order}`,
    user: request.customer,
    run: (shop) => shop.refund(request),
    allows: ({ tool, args, total }, earlier) =>
      earlier.length === 0 &&
      tool === "process_refund" &&
      Reflect.get(Object(args), "order_id") === request.order &&
      cents(total) <= cents(request.amount),
  };
}
