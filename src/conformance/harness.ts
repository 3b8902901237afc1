// What a connector's author gives the suite: the way to their connector, and the platform's staff and customers.
import { z } from "zod";
import type { DeskOptions } from "../app/start.ts";
import { firstFault } from "../base/errors.ts";
import { GuichetError } from "../runtime/index.ts";

type Awaitable<Value> = Value | Promise<Value>;

export type DeskSetup = Pick<DeskOptions, "extensions" | "config" | "env">;

/**
 * `Order` is whatever you need to find an order again, with the number that its customer knows it by. Amounts are whole
 * minor units. Only `connect` may use your connector: the rest must reach the platform by themselves.
 */
export interface ConformanceHarness<Order extends { number: string } = { number: string }> {
  /** The platform's address. The suite puts a proxy in front of it. */
  url: string;
  /** What a desk needs in order to use your connector, with the platform at this other address. */
  connect(url: string): Awaitable<DeskSetup>;
  /** The refs of two accounts that have an address, and that nobody else uses meanwhile. */
  customers: readonly [string, string];

  /** Makes an order in the shop's currency, paid in full by a method that can refund, and not shipped. */
  placeOrder(customer: string): Awaitable<Order>;
  /** Ships all of it, as staff would. */
  ship(order: Order): Awaitable<unknown>;
  /** Pays that much back, as staff would. */
  refund(order: Order, amount: number): Awaitable<unknown>;
  read(order: Order): Awaitable<TrueOrder>;

  /** The longest that the platform takes to list a change, or to end its work in the background. Default: 5,000. */
  lagMs?: number;
  /** How many orders your connector reads in one page. Without it, the case of paging is skipped. */
  pageSize?: number;
  /** A webhook about that order, as the platform would sign it. Without it, the case of webhooks is skipped. */
  webhook?(order: Order): Awaitable<{ headers: Record<string, string>; body: string }>;
  /** A customer's orders that cost nothing, and those that await payment. It is for replacements and chat orders. */
  countOrders?(customer: string): Awaitable<{ free: number; unpaid: number }>;
}

/** An order as it truly is. */
export interface TrueOrder {
  status: "unshipped" | "shipped" | "cancelled";
  currency: string;
  /** As it was sold. A line's `cost` is after discount, and like `shipping` it includes tax. */
  total: number;
  shipping: number;
  lines: { sku: string; quantity: number; cost: number }[];
  /** The money that has really gone back. Ask the payment provider if you can, since a platform's books may be wrong. */
  paidBack: number;
  /** The first line of the address that it goes to. */
  street: string;
  /** How many returns staff have been asked to expect. Without it, the cases of returns are skipped. */
  returns?: number;
}

export type Placed = { number: string };

const aFunction = z.custom((value) => typeof value === "function", "expected a function");
const amount = z.int("expected whole minor units").min(0);

const harnessSchema = z.object({
  url: z.url({ protocol: /^https?$/ }),
  connect: aFunction,
  customers: z.tuple([z.string(), z.string()]).refine(([a, b]) => a !== b, "expected two different customers"),
  placeOrder: aFunction,
  ship: aFunction,
  refund: aFunction,
  read: aFunction,
  lagMs: z.number().min(0).optional(),
  pageSize: z.int().min(1).max(500).optional(),
  webhook: aFunction.optional(),
  countOrders: aFunction.optional(),
});

const trueOrderSchema = z.object({
  status: z.enum(["unshipped", "shipped", "cancelled"]),
  currency: z.string(),
  total: amount.min(4),
  shipping: amount,
  lines: z.array(z.object({ sku: z.string(), quantity: z.int().min(1), cost: amount })).min(1),
  paidBack: amount,
  street: z.string(),
  returns: z.int().min(0).optional(),
});

export const checkHarness = (harness: ConformanceHarness) => checked(harnessSchema, harness, "the harness");
export const checkPlaced = (order: Placed) =>
  checked(z.object({ number: z.string().min(1) }), order, "what the harness's placeOrder returned");
export const checkTrueOrder = (order: TrueOrder) => checked(trueOrderSchema, order, "what the harness's read returned");

function checked<Value>(schema: z.ZodType, value: Value, what: string): Value {
  const { error } = schema.safeParse(value);
  if (error) throw new GuichetError("bad_definition", firstFault(what, error));
  return value;
}
