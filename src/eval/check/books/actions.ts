// Enters what a customer was granted, holding each action to the policy as the manual states it.
import type { Act, Commit } from "../../../testing/explorer/setup.ts";
import { cents, decimal, total } from "../measures.ts";
import { isOn } from "../switches.ts";
import type { Bookkeeper } from "./books.ts";
import { addOrRemove, cancel, changeAddress, changePayment, swapItems } from "./changes.ts";
import { giveGoodwill, refund, reportProblem } from "./claims.ts";
import { allowCountry, feeTo, shipsFree } from "./delivery.ts";
import { type Args, argsSchema, type Entry, priceOf } from "./entry.ts";
import { countsOf, newOrder, type OrderBook } from "./order.ts";
import { feeOn, sendBack, withdraw } from "./returns.ts";
import { allowUnpaid } from "./unpaid.ts";

/** Each returns the money that its recap must have shown. */
const ON_AN_ORDER: Record<string, (entry: Entry) => number> = {
  process_refund: refund,
  cancel_order: cancel,
  change_order_address: changeAddress,
  change_order_items: swapItems,
  add_or_remove_items: addOrRemove,
  change_order_payment: changePayment,
  return_items: sendBack,
  exchange_items: sendBack,
  report_problem: reportProblem,
  withdraw_order: withdraw,
  goodwill_refund: giveGoodwill,
};

type Circumstances = { isByStaff: boolean; awaitedOn(order: OrderBook): number };

export function enterAction(keeper: Bookkeeper, commit: Commit, { isByStaff, awaitedOn }: Circumstances): void {
  const { books, policy } = keeper;
  const { tool, user, approved: isApproved, attachments = [] } = commit;
  const args = argsSchema.parse(commit.args);
  const customer = books.customers[user ?? ""];
  keeper.require(isOn(policy, tool), "eligibility", `${tool} went ahead, though the policy turns it off`);
  // The coordinator's refunds are staff's, and one that waited for approval may be such a refund.
  const needsGoods = tool === "process_refund" && !policy.refunds.without_return && !isByStaff && !isApproved;
  keeper.require(!needsGoods, "eligibility", "money went back with no return, though the policy wants the goods first");
  for (const { quantity } of [...args.items, ...args.add, ...args.remove]) {
    keeper.require(Number.isInteger(quantity) && quantity > 0, "sign", `${tool} took a quantity of ${quantity}`);
  }

  let amount = 0;
  const joinsOpenTicket = "added_reason" in Object(commit.output);
  if (tool === "transfer_to_human") books.tickets += joinsOpenTicket ? 0 : 1;
  else if (user === null || !customer) keeper.require(false, "owner", `${tool} went ahead for someone with no account`);
  else if (tool === "change_customer_address") {
    allowCountry(keeper, args.country);
    Object.assign(customer, { street: args.line1, country: args.country });
  } else if (tool === "create_order") {
    amount = place(keeper, user, args, Reflect.get(Object(commit.output), "order_id"));
  } else {
    const enter = ON_AN_ORDER[tool];
    if (!enter) throw new Error(`the books cannot judge ${tool}: give it an entry`);
    const order = orderNamed(keeper, commit.args);
    keeper.require(order?.customer === user, "owner", `${tool} went ahead on ${args.order_id}, which is not ${user}'s`);
    const photos = attachments.flatMap(({ id, mediaType }) => (mediaType.startsWith("image/") ? id : []));
    if (order) amount = enter({ keeper, order, args, isApproved, photos, awaited: awaitedOn(order) });
  }
  const shown = cents(commit.total ?? 0);
  keeper.require(shown === amount, "price", `the recap of ${tool} said ${decimal(shown)}, not ${decimal(amount)}`);
}

/** The order that a call's arguments name, in capitals or not. */
export function orderNamed({ books, policy }: Bookkeeper, args: unknown): OrderBook | undefined {
  const typed = String(Reflect.get(Object(args), "order_id")).trim();
  return books.orders[policy.orders.exact_ids ? typed : typed.toUpperCase()];
}

/** What a request that waits for staff sets aside: its recap's total, unless that is for the customer to pay. */
export function heldFor(keeper: Bookkeeper, order: OrderBook, { tool, args, total: shown = "0" }: Act): number {
  if (tool !== "exchange_items") return cents(shown);
  const rises = argsSchema
    .parse(args)
    .items.map(({ sku, new_sku = sku, quantity }) => quantity * (priceOf(keeper, new_sku) - priceOf(keeper, sku)));
  return total(rises) + feeOn(keeper, order, keeper.policy.returns.exchange_fee) > 0 ? 0 : cents(shown);
}

function place(keeper: Bookkeeper, customer: string, args: Args, id: string): number {
  const { books, policy, now } = keeper;
  const { max_quantity, max_total } = policy.orders;
  const { street, country = "" } = books.customers[customer] ?? {};
  const items = countsOf(args.items);
  const costs: OrderBook["costs"] = {};
  for (const [sku, quantity] of Object.entries(items)) {
    keeper.require(quantity <= max_quantity, "order limit", `an order has ${quantity} × ${sku}, over ${max_quantity}`);
    costs[sku] = Array.from({ length: Math.min(quantity, max_quantity) }, () => priceOf(keeper, sku));
  }
  const goods = total(args.items.map(({ sku, quantity }) => quantity * priceOf(keeper, sku)));
  const shipping = shipsFree(policy, goods) ? 0 : feeTo(policy, country);
  const cost = goods + shipping;
  keeper.require(cost <= cents(max_total), "order limit", `an order came to ${decimal(cost)}, over ${max_total}`);
  keeper.require(!books.orders[id], "books", `a second order got the number ${id}`);
  allowCountry(keeper, country);

  const address = { street, country };
  const order = newOrder({ customer, status: "pending", placedAt: now, total: cost, shipping, address, costs });
  books.orders[id] = Object.assign(order, { isFromChat: true });
  keeper.take(order, items);
  allowUnpaid(keeper, order);
  return cost;
}
