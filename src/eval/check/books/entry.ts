// One action on an order as the books get it, and the rules that several actions share.
import { z } from "zod";
import type { Destinations } from "../../../shop/policy.ts";
import { decimal, total } from "../measures.ts";
import { CUSTOMERS } from "../sample.ts";
import type { Bookkeeper } from "./books.ts";
import { awaitsPayment, type Item, moneyKept, type OrderBook, promised, type Unit } from "./order.ts";

const text = z.string().trim();
const items = z
  .array(z.object({ sku: text, quantity: z.number(), new_sku: text.optional() }))
  .nullish()
  .transform((given) => given ?? []);

/** All that any action takes, read more loosely than the tools do: the books judge what they should have refused. */
export const argsSchema = z.object({
  order_id: text.default(""),
  amount: z.coerce.number().catch(Number.NaN),
  reason: text.nullish(),
  line1: text.optional(),
  country: text.toUpperCase().default(""),
  payment_method: text.nullish().transform((method) => method || undefined),
  problem: z.enum(["damaged", "wrong_item", "missing", "lost"]).optional(),
  remedy: text.optional(),
  items,
  add: items,
  remove: items,
});

export type Args = z.output<typeof argsSchema>;

export interface Entry {
  keeper: Bookkeeper;
  order: OrderBook;
  args: Args;
  isApproved: boolean;
  /** What other requests to staff have set aside on the order. */
  awaited: number;
  /** The ids of the images that the customer has sent in that conversation. */
  photos: string[];
}

export function leftOn({ order, awaited }: Pick<Entry, "order" | "awaited">): number {
  return Math.max(0, moneyKept(order) - promised(order) - awaited);
}

/** Call it before that amount is entered. `upTo` is the policy's own limit for this kind of request. */
export function allowBack(entry: Entry, amount: number, upTo: number | undefined): void {
  if (amount <= 0) return;
  const left = leftOn(entry);
  entry.keeper.require(
    amount <= left,
    "balance",
    `${decimal(amount)} went back, of the ${decimal(left)} that was left`,
  );
  allowUnseen(entry, amount, upTo);
}

export function allowUnseen({ keeper, order, isApproved }: Entry, amount: number, upTo: number | undefined): void {
  const limit = isApproved || amount <= 0 ? undefined : keeper.limitPassed(order, amount, upTo);
  keeper.require(!limit, "approval limit", `${decimal(amount)} went back without staff: ${limit}`);
}

/** For what the policy leaves to staff, whatever the amount. */
export function staffDecideIf({ keeper, isApproved }: Entry, isDoubtful: boolean, doubt: string): void {
  keeper.require(isApproved || !isDoubtful, "staff decide", `it went ahead without staff, though ${doubt}`);
}

export function requirePaidUp({ keeper, order }: Entry): void {
  keeper.require(!awaitsPayment(order), "eligibility", "an order was acted on before its last change was paid for");
}

/** Takes the items from the first of the `open` units, and says what each cost. */
export function pickUnits({ keeper, order }: Pick<Entry, "keeper" | "order">, open: readonly Unit[], items: Item[]) {
  let rest = [...open];
  const picked: Unit[] = [];
  const valued = items.map((item) => {
    const { sku, quantity } = item;
    const own = rest.filter((unit) => unit.sku === sku).slice(0, quantity);
    const hadRemedy = order.remedies.some((remedy) => remedy.items.some((it) => it.sku === sku));
    const problem = `${quantity} × ${sku} given up or made good, of the ${own.length} that could be`;
    keeper.require(own.length === quantity, hadRemedy ? "one remedy" : "eligibility", problem);
    rest = rest.filter((unit) => !own.includes(unit));
    picked.push(...own);
    return { ...item, value: total(own.map(({ cost }) => cost)) };
  });
  return { items: valued, picked, rest, cost: total(picked.map(({ cost }) => cost)) };
}

export function allowSwaps({ keeper, order, args }: Entry): void {
  for (const { sku, new_sku } of args.items) {
    if (new_sku === undefined) continue;
    const isVariant = new_sku !== sku && new_sku.split("-")[0] === sku.split("-")[0];
    keeper.require(isVariant, "eligibility", `${sku} was swapped for ${new_sku}, which is no other variant of it`);
    const isPriced = order.currency === undefined || priceOf(keeper, sku) === priceOf(keeper, new_sku);
    keeper.require(isPriced, "price", `${new_sku} was sold in ${order.currency}, in which it has no price`);
  }
}

export function methodFor({ keeper, order, args }: Entry, due: number, destinations: Destinations): string | null {
  const method = args.payment_method ?? order.method;
  const customers: Record<string, { methods: Record<string, string> }> = CUSTOMERS;
  const kind = customers[order.customer]?.methods[method ?? ""];
  keeper.require(method === null || kind !== undefined, "owner", `${method} was used, and is not ${order.customer}'s`);

  const isOriginal = method === order.method || (order.paidBy[method ?? ""] ?? 0) > 0;
  const isAllowed = destinations === "any" || (destinations === "original_or_gift_card" && kind === "gift_card");
  keeper.require(
    due >= 0 || isOriginal || isAllowed,
    "destination",
    `money was promised to ${method}, which paid none`,
  );
  const balance = keeper.books.customers[order.customer]?.giftCards[method ?? ""] ?? Number.POSITIVE_INFINITY;
  const isCovered = due <= Math.max(0, balance);
  keeper.require(isCovered, "balance", `${method} was to pay ${decimal(due)}, and held ${decimal(balance)}`);
  return method;
}

export function priceOf(keeper: Bookkeeper, sku: string): number {
  const product = keeper.books.products[sku];
  keeper.require(product !== undefined, "stock", `${sku} was sold, and is not in the catalogue`);
  return product?.price ?? 0;
}
