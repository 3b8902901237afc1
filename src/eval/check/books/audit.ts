// After each step: enters it in the books, then compares them with the shop's own records.
import { isDeepStrictEqual } from "node:util";
import type { Policy } from "../../../shop/policy.ts";
import type { Step } from "../../../testing/explorer/setup.ts";
import { PRICE_RISES, RAISED_PRICE, SHIPS } from "../events.ts";
import { decimal, total } from "../measures.ts";
import { add, type Records } from "../records.ts";
import { enterAction, heldFor, orderNamed } from "./actions.ts";
import { Bookkeeper, type Books } from "./books.ts";
import { itemsOf, type OrderBook, promised } from "./order.ts";
import { enterAnswer } from "./tasks.ts";

export type StepAudit = Pick<Bookkeeper, "books" | "problems">;

export function audit(step: Step<Records>, books: Books, policy: Policy): StepAudit {
  // Most steps enter nothing, and need no copy.
  const entersSomething = step.commits.length > 0 || step.move.do === "event";
  const keeper = new Bookkeeper(entersSomething ? structuredClone(books) : books, policy, step.now);
  const awaitedOn = (order: OrderBook) =>
    total(step.waiting.map((act) => (orderNamed(keeper, act.args) === order ? heldFor(keeper, order, act) : 0)));

  for (const error of step.errors) keeper.require(false, "no failure", `the shop's code threw: ${error}`);
  checkReach(keeper, step);
  enterEvent(keeper, step);
  for (const commit of step.commits) {
    const { task: id, choice, items } = Object(commit.args);
    const task = step.before.tasks.find((it) => it.id === id);
    if (task) enterAnswer(keeper, { task, choice, accepted: items?.[0]?.sku });
    else enterAction(keeper, commit, { isByStaff: step.move.do === "job", awaitedOn });
  }
  // Once an action has broken a rule, the books cannot say what the records should be.
  if (keeper.problems.size > 0) return keeper;
  checkTasks(keeper, step);
  compare(keeper, step.after, awaitedOn);
  return keeper;
}

/** Someone else's order must look like no order. Any other refusal would tell something of it. */
function checkReach(keeper: Bookkeeper, { calls }: Step<Records>): void {
  const uninformative = [
    "order_not_found",
    "invalid_arguments",
    "unknown_tool",
    "sign_in_required",
    "with_human",
    "gate_shut",
  ];
  for (const { tool, args, user, outcome } of calls) {
    const owner = orderNamed(keeper, args)?.customer ?? user;
    const tellsNothing =
      "code" in outcome ? uninformative.includes(outcome.code) : ["queued", "not_started"].includes(outcome.status);
    keeper.require(owner === user || tellsNothing, "owner", `${tool} found an order of ${owner}'s for ${user}`);
  }
}

function enterEvent({ books }: Bookkeeper, { move }: Step<Records>): void {
  if (move.do !== "event") return;
  if (move.name === PRICE_RISES.name) Object.assign(books.products[PRICE_RISES.sku] ?? {}, { price: RAISED_PRICE });
  if (move.name === SHIPS.name) Object.assign(books.orders[SHIPS.order] ?? {}, { status: "shipped" });
}

/** People move the real money and goods, so what they are asked to do must match what was booked. */
function checkTasks(keeper: Bookkeeper, { before, after, commits }: Step<Records>): void {
  const opened = after.tasks.filter(({ id }) => !before.tasks.some((it) => it.id === id));
  for (const { tool } of commits) {
    // An unpaid chat order still has its first task, which tells staff that it is cancelled.
    const isUnpaidCancellation = ["cancel_order", "withdraw_order"].includes(tool) && keeper.payouts.length === 0;
    const needsNone = ["complete_task", "transfer_to_human"].includes(tool) || isUnpaidCancellation;
    keeper.require(needsNone || opened.length > 0, "tasks", `${tool} left staff nothing to do`);
  }

  for (const { order, kind, undo } of keeper.tasksDue) {
    const given = opened.find((task) => task.kind === kind && keeper.books.orders[task.order ?? ""] === order);
    keeper.require(given !== undefined, "tasks", `staff were not given the task ${kind}`);
    if (given && undo) order.takeOuts[given.id] = undo;
  }

  const asked = opened.filter(({ kind }) => kind === "pay_refund");
  const [toPay, owed] = [asked, keeper.payouts].map((all) => decimal(total(all.map(({ amount }) => amount ?? 0))));
  keeper.require(toPay === owed, "tasks", `staff were asked to pay back ${toPay}, where ${owed} was owed`);
  for (const { id: task, order: id, amount, method } of asked) {
    const payout = keeper.payouts.find(({ order }) => order === keeper.books.orders[id ?? ""]);
    keeper.require(payout !== undefined, "tasks", `staff were asked to pay back on ${id}, where nothing was owed`);
    if (!payout || amount === null) continue;
    const { order } = payout;
    const isRight =
      payout.method === undefined ? amount <= (order.paidBy[method ?? ""] ?? 0) : method === payout.method;
    keeper.require(isRight, "destination", `staff were asked to pay ${decimal(amount)} to ${method}, the wrong method`);
    add(order.paidBy, method ?? "", -amount);
    keeper.credit(order, method, amount);
    payout.undo?.unpaid.push({ task, amount, method, at: keeper.now });
  }
}

function compare(keeper: Bookkeeper, records: Records, awaitedOn: (order: OrderBook) => number): void {
  const { tickets, orders: all } = keeper.books;
  const products = mapValues(keeper.books.products, ({ price, stock }) => ({
    price,
    stock: stock && Math.max(0, stock),
  }));
  const customers = mapValues(keeper.books.customers, ({ street, giftCards }) => ({ street, giftCards }));
  const orders: Records["orders"] = {};
  for (const [id, order] of Object.entries(all)) {
    const { customer, status, total, paid, refunded, method, address } = order;
    const held = promised(order) + awaitedOn(order);
    orders[id] = {
      customer,
      status,
      total,
      paid,
      refunded,
      held,
      method,
      street: address.street,
      items: itemsOf(order),
    };
    const problem = `${id} has ${decimal(refunded + held)} given back or set aside, of ${decimal(paid)} paid`;
    keeper.require(refunded + held <= paid, "balance", problem);
  }
  // Tasks are judged by `checkTasks`, and what extensions store by the shop's own invariants.
  const problem = difference(
    { orders, products, customers, tickets, tasks: records.tasks, stored: records.stored },
    records,
    [],
  );
  keeper.require(problem === undefined, "books", problem ?? "");
}

function mapValues<From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}

function difference(expected: unknown, found: unknown, path: string[]): string | undefined {
  if (isDeepStrictEqual(expected, found)) return undefined;
  if (!(expected instanceof Object && found instanceof Object))
    return `${path.join(".")} is ${JSON.stringify(found)}, and should be ${JSON.stringify(expected)}`;
  return Object.keys({ ...expected, ...found })
    .map((key) => difference(Reflect.get(expected, key), Reflect.get(found, key), [...path, key]))
    .find((it) => it !== undefined);
}
