import { sql } from "kysely";
import type { Approval } from "../runtime/index.ts";
import type { LedgerEntry } from "../shop/entry.ts";
import type { PresentOrder } from "../shop/ledger.ts";
import type { TaskDetails, TaskFilter } from "../shop/tasks/kinds.ts";
import type { Sql } from "./database.ts";
import { entryById } from "./ledger.ts";

type OrdersById = (ids: string[], now: number) => Promise<PresentOrder[]>;

export async function findTask(
  db: Sql,
  id: string,
  now: number,
  ordersById: OrdersById,
): Promise<TaskDetails | undefined> {
  const rows = await withEntries(db).where("staff_tasks.id", "=", id).execute();
  const [task] = await detailsOfAll(db, rows, now, ordersById);
  return task;
}

export async function listTasks(
  db: Sql,
  filter: TaskFilter,
  now: number,
  ordersById: OrdersById,
): Promise<TaskDetails[]> {
  const [time, direction, beyond] =
    filter.status === "open" ? (["opened_at", "asc", ">"] as const) : (["done_at", "desc", "<"] as const);
  let query = withEntries(db).where(matching(filter)).orderBy(time, direction).orderBy("staff_tasks.id", direction);
  if (filter.after !== undefined) {
    const last = db.selectFrom("staff_tasks").select([time, "id"]).where("id", "=", filter.after);
    query = query.where(sql<boolean>`(${sql.ref(time)}, staff_tasks.id) ${sql.raw(beyond)} ${last}`);
  }
  return detailsOfAll(db, await query.limit(filter.limit).execute(), now, ordersById);
}

export async function countTasks(db: Sql, filter: Pick<TaskFilter, "status" | "kind">): Promise<number> {
  const all = db.selectFrom("staff_tasks").select((eb) => eb.fn.countAll<number>().as("count"));
  return (await all.where(matching(filter)).executeTakeFirstOrThrow()).count;
}

function matching({ status, kind }: Pick<TaskFilter, "status" | "kind">) {
  const standing = status === "open" ? sql<boolean>`done_at is null` : sql<boolean>`done_at is not null`;
  return kind ? sql<boolean>`${standing} and staff_tasks.kind = ${kind}` : standing;
}

function withEntries(db: Sql) {
  return db
    .selectFrom("staff_tasks")
    .leftJoin("ledger", "ledger.id", "staff_tasks.id")
    .selectAll("staff_tasks")
    .select("ledger.entry");
}

type Row = Awaited<ReturnType<ReturnType<typeof withEntries>["executeTakeFirstOrThrow"]>>;

async function detailsOfAll(db: Sql, rows: Row[], now: number, ordersById: OrdersById): Promise<TaskDetails[]> {
  const orders = await ordersById(
    rows.flatMap((row) => row.order_id ?? []),
    now,
  );
  const requests = await requestsAwaitingApproval(db, orders, now);
  const tasks: TaskDetails[] = [];
  for (const row of rows) tasks.push(await detailsOf(db, row, orders, requests));
  return tasks;
}

type HeldRequest = { orderId: string; tool: string };

/** An approval does not name its order. Its hold does, and has the same id. */
async function requestsAwaitingApproval(db: Sql, orders: PresentOrder[], now: number): Promise<HeldRequest[]> {
  const withHolds = orders.filter(({ requests }) => requests.length > 0).map(({ id }) => id);
  if (withHolds.length === 0) return [];
  const rows = await db
    .selectFrom("holds")
    .innerJoin("approvals", "approvals.id", "holds.id")
    .select(["holds.order_id", "approvals.body"])
    .where("holds.order_id", "in", withHolds)
    .where("holds.until", ">", now)
    .execute();
  return rows.map((row) => {
    const { tool }: Approval = JSON.parse(row.body);
    return { orderId: row.order_id, tool };
  });
}

async function detailsOf(db: Sql, row: Row, orders: PresentOrder[], requests: HeldRequest[]): Promise<TaskDetails> {
  const opener: LedgerEntry | undefined = row.entry === null ? undefined : JSON.parse(row.entry);
  const report = opener?.kind === "report" ? opener : undefined;
  const entry = report?.about ? await entryById(db, report.about) : opener;
  const order = orders.find(({ id }) => id === row.order_id);
  return {
    id: row.id,
    kind: row.kind,
    orderId: row.order_id,
    customerId: entry?.customerId ?? order?.customerId ?? null,
    conversationId: row.conversation_id,
    amount: row.amount,
    openedAt: row.opened_at,
    done: row.done_at === null ? null : { at: row.done_at, by: row.done_by ?? "", choice: row.choice ?? "" },
    entry,
    cause: report?.reason,
    order,
    awaitingApproval: requests.filter(({ orderId }) => orderId === row.order_id).map(({ tool }) => tool),
  };
}
