// Times the console's requests, over HTTP, on a shop with a year of conversations.
//   npm run build && node bench/console.mjs [CONVERSATIONS]
// One day is played through the desk with a scripted model, and its rows are copied to each day of the year before.
// It works on a scratch SQLite file, or on the empty PostgreSQL database that BENCH_POSTGRES names.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { pino } from "pino";
import { offlineModules, parseConfig } from "../dist/app/features.js";
import { connect } from "../dist/db/database.js";
import { openDeskStore } from "../dist/db/store.js";
import { createDesk } from "../dist/desk/desk.js";
import { importRecords } from "../dist/import/index.js";
import { resolveConversation } from "../dist/modules/inbox/conversations.js";
import { startServer } from "../dist/server/server.js";
import { call, say, scriptedModel } from "../dist/testing/index.js";

const DAY_MS = 86_400_000;
const DAYS = 365;
const CUSTOMERS = 25_000;
const RUNS = 15;
const TOKEN = "a-token-for-this-benchmark";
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

const perDay = Math.ceil(Number(process.argv[2] ?? 100_000) / DAYS);
const folder = mkdtempSync(join(tmpdir(), "guichet-bench-"));
const location = process.env.BENCH_POSTGRES ?? join(folder, "shop.db");
const store = await openDeskStore(location);
try {
  const clock = { behind: 0 };
  const model = { ...scriptedModel([], "claude-haiku-4-5"), provider: "anthropic" };
  const config = parseConfig({ budget: { day: { usd: 100 } }, refunds: { approve_above: { per_order: 0 } } });
  const settings = { config, model, now: () => Date.now() - clock.behind, onError: console.error };
  const desk = createDesk({ store, settings, modules: await offlineModules(store, config) });
  await stock();
  await playDay(desk, model, clock);
  for (const { periodic = {} } of desk.modules) for (const { run } of Object.values(periodic)) await run(desk);
  await copyOverYear();
  console.log(`${perDay * DAYS} conversations, Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
  await measure(desk);
} finally {
  await store.close();
  rmSync(folder, { recursive: true, force: true });
}

function stock() {
  const each = (record) => Array.from({ length: CUSTOMERS }, (_, n) => record(n));
  const lines = [{ sku: "CAFE", name: "Café", quantity: 2, unit_price: 18 }];
  const customers = each((n) => ({ id: `c${n}`, name: `Zoé Martin ${n}`, email: `zoe${n}@example.com` }));
  const orders = each((n) => ({ id: `o${n}`, customer_id: `c${n}`, status: "delivered", total: 36, paid: 36, lines }));
  return importRecords(store, "customers", customers).then(() => importRecords(store, "orders", orders));
}

/** Of ten conversations, two are refunds, two are handed off and one meets a rule. Staff leave a twentieth undone. */
async function playDay(desk, model, clock) {
  const { shop } = desk;
  for (let n = 0; n < perDay; n++) {
    clock.behind = Math.round(DAY_MS * (1 - n / perDay));
    const chat = await shop.open({ user: `c${n}` });
    const [kind, isLeft] = [n % 10, n % 200 < 10];
    const refund = (amount) => call("process_refund", { order_id: `o${n}`, amount });
    if (kind < 2) model.play(refund(18));
    else if (kind < 4) model.play(call("transfer_to_human", { reason: kind === 2 ? "Lost parcel" : "Broken mug" }));
    else model.play(kind === 4 ? refund(500) : call("list_orders"), say("Is there anything else?"));
    const { proposal, state } = await chat.send("Hello, it is about my last order.");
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

async function copyOverYear() {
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

/** Medians. The CPU is this process's: the client, the server and SQLite, but not PostgreSQL. */
function report(path, runs) {
  const median = (field) => Math.round(runs.map((run) => run[field]).sort((a, b) => a - b)[runs.length >> 1]);
  console.log(path.padEnd(50), `${median("ms")} ms, CPU ${median("cpuMs")} ms`);
}

async function measure(desk) {
  const context = { desk, log: pino({ level: "error" }), adminToken: TOKEN, proxies: 0 };
  const server = await startServer(context, { host: "127.0.0.1", port: 0 });
  async function get(path) {
    // Within the admin token's rate.
    await sleep(25);
    const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
    const response = await fetch(`${server.origin}/v1/admin${path}`, { headers: { authorization: `Bearer ${TOKEN}` } });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${text}`);
    const { user, system } = process.cpuUsage(cpuBefore);
    return { ms: performance.now() - start, cpuMs: (user + system) / 1000, text };
  }
  try {
    const [{ id }] = JSON.parse((await get("/conversations?status=resolved")).text).items;
    const paths = [
      "/overview",
      ...["", "?status=open", `?after=${Date.now() - 300 * DAY_MS}.x`].map((query) => `/conversations${query}`),
      ...["open", "unassigned", "snoozed"].map((view) => `/conversations?view=${view}`),
      ...["martin", "martin 24999", "o24999", "nobody"].map((search) => `/conversations?search=${search}`),
      ...[`/conversations/${id}`, `/conversations/${id}/trace`],
      ...["/approvals?status=decided", "/tasks", "/tasks?status=done", "/customers", "/customers/c1"],
      ...["/stats?days=30", "/stats?days=90", "/spend?days=90"],
      ...["/outcomes?days=30", "/outcomes?days=90", "/outcomes?days=366", "/resolution-cost?days=90"],
    ];
    for (const path of paths) {
      const runs = [];
      for (let run = 0; run < RUNS; run++) runs.push(await get(path));
      report(path, runs);
    }
    report("/conversations.csv", [await get("/conversations.csv")]);
  } finally {
    await server.stop();
  }
}
