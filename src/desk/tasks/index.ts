// Sees each connector's task through: attempts it, books the report, and tells the customer.
// Each of those steps can be repeated, so after a crash the task is simply attempted again.

import type { StoreEvent } from "../../db/events.ts";
import { enqueue } from "../../db/queue/index.ts";
import type { LedgerEntry } from "../../shop/entry.ts";
import type { Desk } from "../desk.ts";
import { described } from "../job-handler.ts";
import type { Module } from "../module.ts";
import { attemptTask } from "./attempt.ts";
import { attemptNow, describeTask, firstRound, TASK_JOB, taskJob } from "./jobs.ts";

/** The process that books a task attempts it at once. The job is there in case that process dies first. */
const FIRST_JOB_AFTER_MS = 5_000;

export const connectorTasks: Module = {
  name: "connector-tasks",

  async on(event, tx) {
    if (event.type === "entry_booked" && isToAttempt(event.entry))
      await enqueue(tx, taskJob(firstRound(event.entry.id), event.entry.at + FIRST_JOB_AFTER_MS));
    if (event.type !== "entry_amended") return;

    // Attempts end once a task is no longer open, so a later change needs a job of its own to tell the customer.
    const [was, is] = [event.before.errand?.status, event.after.errand?.status];
    const isLateChange = is !== undefined && was !== "open" && is !== was;
    if (isLateChange) await enqueue(tx, taskJob(firstRound(event.before.id), event.before.at, is));
  },

  jobs: { [TASK_JOB]: described(attemptTask, describeTask) },
};

export function attemptIfAssigned(event: StoreEvent, desk: Desk): void {
  if (event.type === "entry_booked" && isToAttempt(event.entry)) attemptNow(event.entry.id, desk);
}

function isToAttempt({ state, errand: assignment }: LedgerEntry): boolean {
  return state !== "failed" && assignment?.status === "open";
}
