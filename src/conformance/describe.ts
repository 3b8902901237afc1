// Orders and tasks in the words of a failure.

import type { Assignment } from "../shop/entry.ts";
import type { PresentOrder } from "../shop/ledger.ts";
import { toDecimal } from "../shop/money.ts";
import type { Placed, TrueOrder } from "./harness.ts";
import type { Sides } from "./verdict.ts";

const TASK_STATES = { open: "still under way", done: "done", failed: "failed", unknown: "in doubt" };

export function money(amount: number, currency: string): string {
  return `${toDecimal(amount, currency)} ${currency}`;
}

export function sidesOf({ number }: Placed, truth: TrueOrder, ours: PresentOrder | undefined): Sides {
  const { status, paidBack, currency } = truth;
  const tasks = ours?.entries.flatMap(({ errand: assignment }) => (assignment ? describeTask(assignment) : []));
  const refunded = ours && money(ours.refunded, ours.currency ?? currency);
  return {
    platform: `the order ${number} as ${status} with ${money(paidBack, currency)} paid back`,
    guichet: ours ? [`it as ${ours.status} with ${refunded} refunded`, ...(tasks ?? [])].join(", ") : "no such order",
  };
}

export function describeTask({ task, status }: Assignment): string {
  return `its task ${task} as ${TASK_STATES[status]}`;
}
