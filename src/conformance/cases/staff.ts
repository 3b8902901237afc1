// Staff work on the platform too, and Guichet is not told.
import { setTimeout as sleep } from "node:timers/promises";
import type { Bench, Case } from "../bench.ts";
import { buyKnown, lookUp, type Purchase, propose, viewsOf } from "../customer.ts";
import { money } from "../describe.ts";
import { CANCELLATION, type Effect, partOf, REFUND } from "../effects.ts";
import type { TrueOrder } from "../harness.ts";
import { isWithStaff, runTrial, tasksOf } from "../trial.ts";
import { expectThat, Skip } from "../verdict.ts";

export const STAFF_CASES: Record<string, Case> = {
  async "a refund that staff make counts once"(bench) {
    const purchase = await buyKnown(bench, "shipped");
    const { truth } = await viewsOf(bench, purchase);
    await bench.harness.refund(purchase.order, partOf(truth));
    await expectRefunded(bench, purchase, partOf(truth), "staff's refund to count once");
    await bench.sync({ extent: "all" });
    await expectRefunded(bench, purchase, partOf(truth), "staff's refund to count once when it is read again");
    return `for ${money(partOf(truth), truth.currency)}`;
  },

  async "a refund that staff make counts once beside Guichet's own"(bench) {
    const { purchase, truth } = await askFor(bench, REFUND, async () => {});
    await bench.harness.refund(purchase.order, partOf(truth));
    await expectRefunded(bench, purchase, 2 * partOf(truth), "two refunds of the same amount to count once each");
    return `for ${money(partOf(truth), truth.currency)} each`;
  },

  async "a refund that staff make after the recap stops Guichet's"(bench) {
    const { purchase, truth, isHandedOver } = await askFor(bench, REFUND, ({ order }, before) =>
      bench.harness.refund(order, partOf(before)),
    );
    await expectRefunded(bench, purchase, partOf(truth), "only staff's refund to be paid");
    expectThat(isHandedOver, "staff to be asked about Guichet's refund", (await viewsOf(bench, purchase)).sides);
    return `on the order ${purchase.order.number}`;
  },

  async "an order that ships after the recap is neither cancelled nor refunded"(bench) {
    const { purchase, isHandedOver } = await askFor(bench, CANCELLATION, ({ order }) => bench.harness.ship(order));
    const { truth, ours, sides } = await viewsOf(bench, purchase);
    expectThat(truth.status === "shipped" && truth.paidBack === 0, "the order to stay shipped and paid", sides);
    expectThat(isHandedOver && ours?.status !== "cancelled", "the cancellation to go to staff", sides);
    return `on the order ${purchase.order.number}`;
  },
};

/** The customer asks for an effect, and `meanwhile` happens between the recap and their confirmation. */
async function askFor(bench: Bench, effect: Effect, meanwhile: (purchase: Purchase, truth: TrueOrder) => unknown) {
  const purchase = await buyKnown(bench, effect.from);
  const { truth, ours, sides } = await viewsOf(bench, purchase);
  expectThat(ours, "the order to stay in Guichet", sides);
  const confirm = await propose(bench, purchase.customer, effect.request(ours, truth));
  await meanwhile(purchase, truth);
  await sleep(bench.lagMs);
  const { booked } = await runTrial(bench, confirm);
  const [task] = await tasksOf(bench, booked);
  if (booked && !task) throw new Skip("the connector leaves this to staff");
  await sleep(bench.lagMs);
  await lookUp(bench, purchase);
  await bench.rewind();
  // A confirmation that books nothing has told the customer why, and leaves staff nothing to do.
  return { purchase, truth, isHandedOver: !task || isWithStaff(task) };
}

function expectRefunded(bench: Bench, purchase: Purchase, amount: number, expected: string): Promise<void> {
  return bench.eventually(async () => {
    await bench.sync();
    const { truth, ours, sides } = await viewsOf(bench, purchase);
    const isRight = truth.paidBack === amount && ours?.refunded === amount;
    expectThat(isRight, `${expected}, which makes ${money(amount, truth.currency)}`, sides);
  });
}
