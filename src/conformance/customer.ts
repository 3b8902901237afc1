// A customer's order, as the platform and Guichet each have it, and what that customer can ask the desk.
import type { Json, Outcome } from "../runtime/index.ts";
import type { PresentOrder } from "../shop/ledger.ts";
import type { Bench } from "./bench.ts";
import { sidesOf } from "./describe.ts";
import { checkPlaced, checkTrueOrder, type Placed, type TrueOrder } from "./harness.ts";
import { expectThat, Failure, type Sides } from "./verdict.ts";

export type Purchase = { customer: string; order: Placed };
export type Request = { tool: string; input: Record<string, Json> };
export type Views = { truth: TrueOrder; ours: PresentOrder | undefined; sides: Sides };

export async function buy({ harness }: Bench, customer = harness.customers[0]): Promise<Purchase> {
  return { customer, order: checkPlaced(await harness.placeOrder(customer)) };
}

/** Makes an order, and waits until Guichet has it in that status. */
export async function buyKnown(bench: Bench, status: "unshipped" | "shipped"): Promise<Purchase> {
  const purchase = await buy(bench);
  if (status === "shipped") await bench.harness.ship(purchase.order);
  await bench.eventually(async () => {
    // Where the connector can search, a look-up spares the platform a sync for each order.
    const isFirst = !(await bench.desk.store.data.customer(purchase.customer));
    if (isFirst || (await lookUp(bench, purchase)).status !== "ok") await bench.sync();
    const { ours, sides } = await viewsOf(bench, purchase);
    expectThat(ours && plainStatus(ours.status) === status, `a sync to bring a new order as ${status}`, sides);
  });
  return purchase;
}

export function mirrored({ desk, now }: Bench, { customer, order }: Purchase): Promise<PresentOrder | undefined> {
  return desk.store.data.orderOf(customer, order.number, now());
}

export async function viewsOf(bench: Bench, purchase: Purchase): Promise<Views> {
  const truth = checkTrueOrder(await bench.harness.read(purchase.order));
  const ours = await mirrored(bench, purchase);
  return { truth, ours, sides: sidesOf(purchase.order, truth, ours) };
}

/** One of Guichet's statuses as a harness would give it. */
export function plainStatus(status: string): string {
  if (status === "pending" || status === "processing") return "unshipped";
  return status === "delivered" ? "shipped" : status;
}

export async function lookUp(bench: Bench, { customer, order }: Purchase): Promise<Outcome> {
  return (await ask(bench, customer, { tool: "lookup_order", input: { order_id: order.number } })).outcome;
}

/** Gets as far as the recap. The function that it returns confirms that, and gives the id of what was booked, if any. */
export async function propose(bench: Bench, customer: string, request: Request) {
  const { chat, proposal, outcome } = await ask(bench, customer, request);
  if (!proposal)
    throw new Failure(`Expected Guichet to offer ${request.tool}, and it answered ${JSON.stringify(outcome)}.`);
  return async (): Promise<string | undefined> => (await chat.confirm(proposal.id)).receipts[0]?.id;
}

async function ask({ desk }: Bench, user: string, { tool, input }: Request) {
  let outcome: Outcome = { status: "not_started" };
  const chat = await desk.shop.open({ user });
  const { proposal } = await chat.send("Hello", {
    async playedBy(turn) {
      outcome = await turn.call(tool, input);
    },
  });
  await desk.outbox.idle();
  return { chat, proposal, outcome: outcome as Outcome };
}
