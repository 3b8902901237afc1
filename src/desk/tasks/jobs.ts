// The jobs that have connectors attempt their tasks. Their kind and their payload's keys are stored, and never change.
import { z } from "zod";
import type { Job, NewJob } from "../../db/queue/queue.ts";
import { toDecimal } from "../../shop/money.ts";
import type { Desk } from "../desk.ts";
import type { JobDescription } from "../job-handler.ts";

export const TASK_JOB = "errand";

/** Where the attempts at a task have got to. */
export interface Round {
  task: string;
  round: number;
  /** Since when the connector has been unable to tell how things stand. */
  unreachableSince: number | null;
}

const payloadSchema = z.object({ errand: z.string(), round: z.int(), blindSince: z.number().nullable() });

export function firstRound(task: string): Round {
  return { task, round: 0, unreachableSince: null };
}

/** The job belongs to no conversation, because money that is owed must not go with an erased one. */
export function taskJob(
  { task, round, unreachableSince }: Round,
  dueAt: number,
  label: string | number = round,
): NewJob {
  const payload = { errand: task, round, blindSince: unreachableSince };
  return { id: `${TASK_JOB} ${task} ${label}`, kind: TASK_JOB, conversation: null, payload, dueAt };
}

export function roundOf({ payload }: Job): Round {
  const { errand: task, round, blindSince: unreachableSince } = payloadSchema.parse(payload);
  return { task, round, unreachableSince };
}

export async function describeTask(job: Job, { store, now }: Desk): Promise<JobDescription> {
  const task = await store.data.assignedTask(roundOf(job).task, now());
  if (!task) return {};
  const { kind, order, amount, currency, assignment } = task;
  const money = amount === null ? undefined : { amount: toDecimal(amount, currency), currency };
  return { task: kind, order: order.id, money, to: assignment.connector, conversation: assignment.conversationId };
}

/** Makes an attempt in this process without waiting for the task's stored job, which remains the guarantee. */
export function attemptNow(task: string, { outbox, now }: Desk): void {
  outbox.runNow(taskJob(firstRound(task), now()));
}
