// Each effect with nothing wrong, and then with each fault at each of its requests in turn.
import { setTimeout as sleep } from "node:timers/promises";
import type { AssignedTask } from "../../shop/tasks/assign.ts";
import type { Bench, Case } from "../bench.ts";
import { buyKnown, lookUp, type Purchase, propose, viewsOf } from "../customer.ts";
import { describeTask } from "../describe.ts";
import { EFFECTS, type Effect, type Truth, withCounts } from "../effects.ts";
import { FAULTS, type Fault } from "../faults.ts";
import { isMade, isWithStaff, runTrial, type Trial, tasksOf } from "../trial.ts";
import { expectThat, Failure, Skip } from "../verdict.ts";

/** An effect that takes more requests than this is taken to be in a loop. */
const MAX_REQUESTS = 60;

type Played = Trial & { effect: Effect; purchase: Purchase; before: Truth; at?: number };

export const EFFECT_CASES: Record<string, Case> = Object.fromEntries(
  Object.entries(EFFECTS).flatMap(([name, effect]) => [
    [`${name} is made once`, (bench: Bench) => withoutFault(bench, effect)],
    ...Object.entries(FAULTS).map(([what, fault]) => [
      `${name} is made at most once when ${what}`,
      (bench: Bench) => atEachRequest(bench, effect, fault),
    ]),
  ]),
);

async function withoutFault(bench: Bench, effect: Effect): Promise<string> {
  const played = await play(bench, effect);
  await sleep(bench.lagMs);
  await bench.sync();
  await judge(bench, played);
  return `on the order ${played.purchase.order.number}`;
}

/** The last trial is the one whose fault comes too late to meet a request, so it has to end as done. */
async function atEachRequest(bench: Bench, effect: Effect, fault: Fault): Promise<string> {
  const trials: Played[] = [];
  do {
    if (trials.length > MAX_REQUESTS) throw new Failure(`Expected it to take at most ${MAX_REQUESTS} requests.`);
    trials.push(await play(bench, effect, { fault, at: trials.length + 1 }));
  } while (trials.at(-1)?.struck);

  // A second effect may take a while to show. New orders are counted by customer, so later trials would hide one.
  await sleep(bench.lagMs);
  if (!effect.makesOrder && bench.lagMs > 0) for (const trial of trials) await judge(bench, trial);
  const ends = await Promise.all(trials.slice(0, -1).map(({ booked }) => tasksOf(bench, booked)));
  const done = ends.filter((tasks) => tasks.every(isMade)).length;
  return `at each of ${ends.length} requests: ${done} ended as done, and ${ends.length - done} with staff`;
}

async function play(bench: Bench, effect: Effect, planned?: { fault: Fault; at: number }): Promise<Played> {
  const purchase = await buyKnown(bench, effect.from);
  const { truth, ours, sides } = await viewsOf(bench, purchase);
  expectThat(ours, "the order to stay in Guichet", sides);
  const before = await withCounts(bench, effect, purchase.customer, truth);
  const confirm = await propose(bench, purchase.customer, effect.request(ours, before));
  const played = { ...(await runTrial(bench, confirm, planned)), effect, purchase, before, at: planned?.at };

  if (!played.booked) throw new Failure("Expected the customer's confirmation to be booked, and it was not.");
  if ((await tasksOf(bench, played.booked)).length === 0) throw new Skip("the connector leaves this to staff");
  if (effect.times(before, before).includes(undefined))
    throw new Skip(`the harness has no ${effect.makesOrder ? "countOrders" : "count of an order's returns"}`);
  if (effect.makesOrder) await sleep(bench.lagMs);
  await bench.eventually(async () => {
    // Reading the order again is what would count a refund twice.
    await lookUp(bench, purchase);
    await judge(bench, played);
  });
  await bench.rewind();
  return played;
}

async function judge(bench: Bench, { effect, purchase, before, booked, struck, at }: Played): Promise<void> {
  const { truth, ours, sides: plain } = await viewsOf(bench, purchase);
  const now = await withCounts(bench, effect, purchase.customer, truth);
  const tasks = await tasksOf(bench, booked);
  const isElsewhere = tasks[0]?.order.id !== ours?.id;
  const sides = {
    platform: [plain.platform, effect.evidence?.(now, before)].filter(Boolean).join(", "),
    guichet: isElsewhere ? `a new order with ${tasks.map((it) => describeTask(it.assignment))}` : plain.guichet,
  };
  const when = struck ? `, after the fault at request ${at} (${struck})` : "";
  const check = (holds: boolean, expected: string) => expectThat(holds, expected + when, sides);

  const times = effect.times(now, before);
  const unmade = tasks.find((task) => !isMade(task));
  for (const [index, task] of tasks.entries()) checkTask(task, times[index] ?? 0, check);
  if (unmade) check(struck !== undefined, `the task ${unmade.kind} to end as done when nothing goes wrong`);
  if (unmade) check(isWithStaff(unmade), `the task ${unmade.kind} to end as done or with staff`);
  if (effect.from === "unshipped")
    check(truth.paidBack === 0 || truth.status === "cancelled", "no money to go back on an order that still stands");

  const refunded = ours?.refunded ?? 0;
  check(unmade ? refunded <= truth.paidBack : refunded === truth.paidBack, "what was paid back to be counted once");
}

function checkTask(task: AssignedTask, times: number, check: (holds: boolean, expected: string) => void): void {
  const { kind, assignment } = task;
  check(times === 0 || times === 1, `the task ${kind} to take effect at most once, and in full`);
  if (isMade(task)) check(times === 1, `the task ${kind} to be called done only if it has taken effect`);
  if (assignment.status === "failed")
    check(times === 0, `the task ${kind} to be called failed only if it had no effect`);
}
