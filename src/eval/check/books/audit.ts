// After each step: enters it in the books, then compares them with the shop's own records.
import { isDeepStrictEqual } from "node:util";
import type { Policy } from "../../../shop/policy.ts";
import type { Step } from "../../../testing/explorer/setup.ts";
import { PRICE_RISES, RAISED_PRICE, SHIPS } from "../events.ts";
import { add, type Records } from "../records.ts";
import { cents, decimal, total } from "../sample.ts";
import { enterAction, orderNamed } from "./actions.ts";
import { Bookkeeper, type Books, type OrderBook, promised } from "./books.ts";
import { enterAnswer } from "./tasks.ts";

export type StepAudit = Pick<Bookkeeper, "books" | "problems">;

export function audit(step: Step<Records>, books: Books, policy: Policy): StepAudit {
  const keeper = new Bookkeeper(books, policy, step.now);
  const awaitedOn = (order: OrderBook) =>
    total(step.waiting.map(({ args, total = 0 }) => (orderNamed(keeper, args) === order ? cents(total) : 0)));

  for (const error of step.errors) keeper.require(false, "no failure", `the shop's code threw: ${error}`);
  checkReach(keeper, step);
  enterEvent(keeper, step);
  for (const commit of step.commits) {
    const { task: id, choice } = Object(commit.args);
    const task = step.before.tasks.find((it) => it.id === id);
    if (task) enterAnswer(keeper, task, choice);
    else enterAction(keeper, commit, awaitedOn);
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
    const needsNone =
      ["complete_task", "transfer_to_human"].includes(tool) || (tool === "cancel_order" && keeper.payouts.length === 0);
    keeper.require(needsNone || opened.length > 0, "tasks", `${tool} left staff nothing to do`);
  }

  const asked = opened.filter(({ kind }) => kind === "pay_refund");
  const [toPay, owed] = [asked, keeper.payouts].map((all) => decimal(total(all.map(({ amount }) => amount ?? 0))));
  keeper.require(toPay === owed, "tasks", `staff were asked to pay back ${toPay}, where ${owed} was owed`);
  for (const { order: id, amount, method } of asked) {
    const payout = keeper.payouts.find(({ order }) => order === keeper.books.orders[id ?? ""]);
    keeper.require(payout !== undefined, "tasks", `staff were asked to pay back on ${id}, where nothing was owed`);
    if (!payout || amount === null) continue;
    const { order } = payout;
    const isRight =
      payout.method === undefined ? amount <= (order.paidBy[method ?? ""] ?? 0) : method === payout.method;
    keeper.require(isRight, "destination", `staff were asked to pay ${decimal(amount)} to ${method}, the wrong method`);
    add(order.paidBy, method ?? "", -amount);
    keeper.credit(order, method, amount);
  }
}

function compare(keeper: Bookkeeper, records: Records, awaitedOn: (order: OrderBook) => number): void {
  const { products, customers, tickets, orders: all } = keeper.books;
  const orders: Records["orders"] = {};
  for (const [id, order] of Object.entries(all)) {
    const { customer, status, total, paid, refunded, method, street, items } = order;
    const held = promised(order) + awaitedOn(order);
    orders[id] = { customer, status, total, paid, refunded, held, method, street, items };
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

function difference(expected: unknown, found: unknown, path: string[]): string | undefined {
  if (isDeepStrictEqual(expected, found)) return undefined;
  if (!(expected instanceof Object && found instanceof Object))
    return `${path.join(".")} is ${JSON.stringify(found)}, and should be ${JSON.stringify(expected)}`;
  return Object.keys({ ...expected, ...found })
    .map((key) => difference(Reflect.get(expected, key), Reflect.get(found, key), [...path, key]))
    .find((it) => it !== undefined);
}
