// What a service says of its tasks without being asked, by a webhook or during a sync.

import { GuichetError } from "../../runtime/index.ts";
import type { TaskUpdate, WebhookRequest } from "../../shop/tasks/connector.ts";
import { bookReport } from "../../shop/tasks/reports.ts";
import type { Desk } from "../desk.ts";
import { followUp } from "./follow-up.ts";
import { attemptNow } from "./jobs.ts";
import { withTask } from "./transaction.ts";

/** If this throws, the service sends its webhook again. */
export async function receiveWebhook(name: string, request: WebhookRequest, desk: Desk): Promise<void> {
  const connector = desk.connectors.find((candidate) => candidate.name === name);
  if (!connector?.webhook) throw new GuichetError("not_found", "no such service is set up to send webhooks here");
  await applyUpdates(name, await connector.webhook(request, desk.now()), desk);
}

/** A failure is thrown only once every update has been tried. */
export async function applyUpdates(connector: string, updates: readonly TaskUpdate[], desk: Desk): Promise<void> {
  const failures: unknown[] = [];
  for (const update of updates) await applyUpdate(connector, update, desk).catch((error) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}

async function applyUpdate(connector: string, { task: id, report }: TaskUpdate, desk: Desk): Promise<void> {
  const task = await desk.store.data.assignedTask(id, desk.now());
  if (task?.assignment.connector !== connector) return;
  if (report) await withTask(id, desk, (booking) => bookReport(booking, report));
  else attemptNow(id, desk);
  await followUp(id, desk);
}
