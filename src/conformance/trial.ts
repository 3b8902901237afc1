// One confirmed request, from the customer's yes until its tasks have ended, with at most one fault on the way.
import { HOUR_MS } from "../base/time.ts";
import { awaitsStaff } from "../shop/ledger.ts";
import type { AssignedTask } from "../shop/tasks/assign.ts";
import type { Bench } from "./bench.ts";
import type { Fault } from "./faults.ts";
import { PASS } from "./proxy.ts";

/** On the desk's clock. Guichet has given any doubt to staff long before. */
const PATIENCE_MS = 2 * HOUR_MS;

type Work = () => Promise<unknown>;

export interface Trial {
  /** Undefined if the confirmation booked nothing. */
  booked: string | undefined;
  /** The request that met the fault, such as `POST /refunds`. Undefined if there were not that many. */
  struck: string | undefined;
}

/** `at` counts the connector's requests from 1. */
export async function runTrial(
  bench: Bench,
  confirm: () => Promise<string | undefined>,
  planned?: { fault: Fault; at: number },
): Promise<Trial> {
  const [soon, later]: [Work[], Work[]] = [[], []];
  let struck: string | undefined;
  let requests = 0;
  bench.lastLogged = undefined;
  bench.proxy.intercept = (forward, request) => {
    if (++requests !== planned?.at) return forward();
    struck = request;
    return planned.fault({
      bench,
      forward,
      tasks: async () => (await tasksOf(bench, await confirmed)).map(({ id }) => id),
      afterAttempt: (work) => soon.push(work),
      afterNextAttempt: (work) => later.push(work),
    });
  };

  const confirmed = confirm();
  const booked = await confirmed;
  await bench.desk.outbox.idle();
  const deadline = bench.now() + PATIENCE_MS;
  for (let hasJobs = true; ; hasJobs = await bench.runNextJob()) {
    for (const work of soon.splice(0)) await work();
    soon.push(...later.splice(0));
    const isOver = !hasJobs || bench.now() > deadline || haveEnded(await tasksOf(bench, booked));
    if (isOver) break;
  }
  for (const work of soon) await work();
  bench.proxy.intercept = PASS;
  return { booked, struck };
}

/** The connector's task for that entry, then those that follow from it, as a cancellation's refund does. */
export async function tasksOf({ desk, now }: Bench, booked: string | undefined): Promise<AssignedTask[]> {
  const read = (id: string) => desk.store.data.assignedTask(id, now());
  const first = booked === undefined ? undefined : await read(booked);
  if (!first) return [];
  const following = first.order.entries.filter(({ about }) => about === booked);
  return [first, ...(await Promise.all(following.map(({ id }) => read(id))))].filter((task) => task !== undefined);
}

/** A return stays open until its goods come, and a chat order until it is paid. The connector has made them by then. */
export function isMade({ kind, assignment: { status, ref, link } }: AssignedTask): boolean {
  if (status !== "open") return status === "done";
  return (kind === "receive_return" && ref !== undefined) || (kind === "fulfil_order" && link !== undefined);
}

export function isWithStaff({ id, order, assignment }: AssignedTask): boolean {
  const related = order.entries.filter((entry) => entry.id === id || entry.about === id);
  return assignment.status !== "open" && related.some((entry) => awaitsStaff(order, entry));
}

/** What follows from a task waits for as long as staff have that task. */
function haveEnded(tasks: AssignedTask[]): boolean {
  return tasks.find((task) => !isMade(task))?.assignment.status !== "open";
}
