// What still waits for staff about a customer, so that nobody erases them without seeing it.
import type { Desk } from "../../desk/desk.ts";
import type { Approval, Locale } from "../../runtime/index.ts";
import type { TaskKind } from "../../shop/records.ts";
import { describeTask } from "../../shop/tasks/describe.ts";
import { conversationsOf, type Identity, identify } from "./personal-data.ts";

export const LISTED = 50;
export const TASK_FATES = ["kept", "kept_without_address", "deleted"] as const;

/** A task of any other kind is kept, and can still be done. */
const FATES: Partial<Record<TaskKind, (typeof TASK_FATES)[number]>> = {
  update_customer: "deleted",
  fulfil_order: "kept_without_address",
  ship_order: "kept_without_address",
  ship_exchange: "kept_without_address",
  ship_replacement: "kept_without_address",
};

export async function openWorkOf(desk: Desk, id: string, locale: Locale) {
  const identity = await identify(desk, id);
  const [taskIds, approvals] = [await openTaskIds(desk, identity), await waitingApprovals(desk, identity)];
  return {
    tasks: await describeTasks(desk, taskIds.slice(0, LISTED), locale),
    task_count: taskIds.length,
    approvals: approvals.slice(0, LISTED).map(({ id, tool, total, currency }) => ({ id, tool, total, currency })),
    approval_count: approvals.length,
  };
}

/** An import's task has an order and no entry, and a change of the account's address has an entry and no order. */
async function openTaskIds({ store }: Desk, { ids }: Identity): Promise<string[]> {
  const db = store.database.sql;
  const orders = db.selectFrom("orders").select("id").where("customer_id", "in", ids);
  const entries = db.selectFrom("ledger").select("id").where("customer_id", "in", ids);
  const rows = await db
    .selectFrom("staff_tasks")
    .select("id")
    .where("done_at", "is", null)
    .where((eb) => eb.or([eb("order_id", "in", orders), eb("id", "in", entries)]))
    .orderBy("opened_at")
    .orderBy("id")
    .execute();
  return rows.map(({ id }) => id);
}

async function describeTasks({ store: { data }, config, now }: Desk, ids: string[], locale: Locale) {
  const reader = { shopCurrency: await data.currency(), policy: config, locale };
  const tasks = [];
  for (const id of ids) {
    const task = await data.task(id, now());
    if (!task) continue;
    const isNewAddress = task.entry?.kind === "address_change";
    const fate = FATES[task.kind] ?? (isNewAddress ? "kept_without_address" : "kept");
    tasks.push({ id, kind: task.kind, summary: (await describeTask(data, task, reader)).summary, fate });
  }
  return tasks;
}

async function waitingApprovals({ store, shop }: Desk, identity: Identity): Promise<Approval[]> {
  const conversations = new Set(await conversationsOf(store.database.sql, identity));
  return (await shop.approvals()).filter(({ conversation }) => conversations.has(conversation));
}
