// A year of conversations. One day is played through the desk with a scripted model, and its rows are copied to each
// day of the year before. The customers are c0, c1 and so on, and each has one order: o0, o1.
import { sql } from "kysely";
import { offlineModules, parseConfig } from "../../dist/app/features.js";
import { connect } from "../../dist/db/database.js";
import { createDesk } from "../../dist/desk/desk.js";
import { importRecords } from "../../dist/import/index.js";
import { resolveConversation } from "../../dist/modules/inbox/conversations.js";
import { call, say, scriptedModel } from "../../dist/testing/index.js";

export const DAY_MS = 86_400_000;
export const DAYS = 365;
const CUSTOMERS = 25_000;
const COPIED = [
  "conversation_facts",
  "conversations",
  "events",
  "tickets",
  "approvals",
  "ledger",
  "staff_tasks",
  "tallies",
  "spend",
];

/** Returns the desk that played the day. `messageOf` gives what each customer writes. */
export async function fillYear(store, location, perDay, messageOf = () => "Hello, it is about my last order.") {
  const clock = { behind: 0 };
  const model = { ...scriptedModel([], "claude-haiku-4-5"), provider: "anthropic" };
  const config = parseConfig({ budget: { day: { usd: 100 } }, refunds: { approve_above: { per_order: 0 } } });
  const settings = { config, model, now: () => Date.now() - clock.behind, onError: console.error };
  const desk = createDesk({ store, settings, modules: await offlineModules(store, config) });
  await stock(store);
  await playDay(desk, model, clock, { perDay, messageOf });
  await runPeriodicJobs(desk);
  await copyOverYear(location, perDay);
  return desk;
}

export async function runPeriodicJobs(desk) {
  for (const { periodic = {} } of desk.modules) for (const { run } of Object.values(periodic)) await run(desk);
}

function stock(store) {
  const each = (record) => Array.from({ length: CUSTOMERS }, (_, n) => record(n));
  const lines = [{ sku: "CAFE", name: "Café", quantity: 2, unit_price: 18 }];
  const customers = each((n) => ({ id: `c${n}`, name: `Zoé Martin ${n}`, email: `zoe${n}@example.com` }));
  const orders = each((n) => ({ id: `o${n}`, customer_id: `c${n}`, status: "delivered", total: 36, paid: 36, lines }));
  return importRecords(store, "customers", customers).then(() => importRecords(store, "orders", orders));
}

/** Of ten conversations, two are refunds, two are handed off and one meets a rule. Staff leave a twentieth undone. */
async function playDay(desk, model, clock, { perDay, messageOf }) {
  const { shop } = desk;
  for (let n = 0; n < perDay; n++) {
    clock.behind = Math.round(DAY_MS * (1 - n / perDay));
    const chat = await shop.open({ user: `c${n}` });
    const [kind, isLeft] = [n % 10, n % 200 < 10];
    const refund = (amount) => call("process_refund", { order_id: `o${n}`, amount });
    if (kind < 2) model.play(refund(18));
    else if (kind < 4) model.play(call("transfer_to_human", { reason: kind === 2 ? "Lost parcel" : "Broken mug" }));
    else model.play(kind === 4 ? refund(500) : call("list_orders"), say("Is there anything else?"));
    const { proposal, state } = await chat.send(messageOf());
    if (proposal) await chat.confirm(proposal.id);
    if (proposal && !isLeft) await shop.approve(proposal.id, "Sam");
    if (state === "with_human" && !isLeft) await resolveConversation(desk, chat.id, "Sam");
  }
  clock.behind = 0;
  for (const task of (await shop.tasks({ limit: 200 })).items.slice(2))
    await shop.completeTask(task.id, { staff: "Sam" });
  // Or every copy would be overdue, and the server's chores would be what is timed.
  for (const { id } of await shop.approvals()) await shop.reject(id, "Sam");
}

async function copyOverYear(location, perDay) {
  const database = await connect(location);
  const days = `(with recursive days(n) as (select 1 union all select n + 1 from days where n < ${DAYS - 1}) select n from days)`;
  const copyOf = (column) => {
    if (["id", "conversation_id"].includes(column)) return `${column} || '-' || n`;
    if (["user_id", "customer_id", "order_id"].includes(column))
      return `substr(${column}, 1, 1) || ((cast(substr(${column}, 2) as integer) + n * ${perDay}) % ${CUSTOMERS})`;
    return /^(at|hour|.*_at|.*_since)$/.test(column) ? `${column} - cast(n as bigint) * ${DAY_MS}` : column;
  };
  for (const { name, columns } of await database.sql.introspection.getTables()) {
    if (!COPIED.includes(name)) continue;
    const names = columns.map((column) => column.name);
    const copies = `select ${names.map(copyOf)} from ${days} as days cross join ${name} where true`;
    await sql.raw(`insert into ${name} (${names}) ${copies} on conflict do nothing`).execute(database.sql);
  }
  // As autovacuum would have by now.
  if (database.dialect === "postgres") await sql`vacuum analyze`.execute(database.sql);
  await database.close();
}
