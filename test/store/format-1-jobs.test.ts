// The first release kept a job's attempts and last error in pg-boss's own columns. Such jobs must carry on as they were.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { sql } from "kysely";
import PgBoss from "pg-boss";
import { expect, onTestFinished, test } from "vitest";
import { backUp, restore } from "../../src/db/backup.ts";
import { connect } from "../../src/db/database.ts";
import { enqueue, eraseJobs } from "../../src/db/queue/index.ts";
import { FORMAT_1 } from "../../src/db/schema/index.ts";
import { OUTBOX_SCHEMA } from "../../src/db/schema/outbox.ts";
import { BOSS_SCHEMA } from "../../src/db/schema/pg-boss.ts";
import { volatileSchema } from "../../src/db/schema/volatile.ts";
import { emptyDatabase, onPostgres, scratchFolder } from "../support/database.ts";
import { connectTo, DAY, MINUTE } from "../support/shop.ts";

const NOW = Date.parse("2026-03-02T10:00:00Z");
/** `state` is pg-boss's. `at` is when the job is due, or else when its last attempt began. */
const JOBS = [
  { id: "new", state: "created", attempts: 0, at: NOW - MINUTE, error: null },
  { id: "retried", state: "retry", attempts: 3, at: NOW + MINUTE, error: "busy" },
  { id: "lapsed", state: "active", attempts: 2, at: NOW - MINUTE, error: "busy" },
  { id: "refused", state: "failed", attempts: 1, at: NOW - DAY, error: "no" },
  { id: "exhausted", state: "failed", attempts: 32, at: NOW - MINUTE, error: "down" },
];

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const payloadOf = (id) => ({ text: `${id} \0` });

async function open(location) {
  const database = await connect(location);
  onTestFinished(() => database.close());
  return database;
}

function bossRow({ id, state, attempts, at, error }) {
  const data = { id, conversation: id, payload: JSON.stringify(payloadOf(id)) };
  return sql`
    insert into guichet_jobs.job (id, name, data, state, retry_limit, retry_count, start_after, started_on, expire_in,
      completed_on, output, policy)
    values (${sha256(id).slice(0, 32)}, 'work', ${data}, ${state}, ${state === "failed" ? 0 : 1_000_000},
      ${Math.max(attempts - 1, 0)}, ${new Date(at)}, ${attempts > 0 ? new Date(Math.min(at, NOW)) : null}, '20 s',
      ${state === "failed" ? new Date(at) : null}, ${error && { error }}, 'standard')`;
}

function tableRow({ id, state, attempts, at, error }) {
  return sql`
    insert into jobs values (${id}, 'work', ${id}, ${JSON.stringify(payloadOf(id))},
      ${state === "failed" ? "dead" : "waiting"}, ${attempts}, ${state === "active" ? at + 20_000 : at}, ${error})`;
}

/** Writes a database as the first release left it, then opens it with this one. */
async function upgraded() {
  const location = await emptyDatabase();
  const database = await open(location);
  const queue = `select guichet_jobs.create_queue('work',
    '{"policy": "standard", "retryLimit": 1000000, "retryDelay": 0, "expireInSeconds": 20}')`;
  const statements = [
    "create table guichet_format (version integer primary key)",
    "insert into guichet_format values (1)",
    ...FORMAT_1,
    ...volatileSchema(database.dialect),
    ...(onPostgres ? [BOSS_SCHEMA, queue] : OUTBOX_SCHEMA),
  ];
  await database.write([], async (tx) => {
    for (const statement of statements) await sql.raw(statement).execute(tx);
    for (const job of JOBS) await (onPostgres ? bossRow(job) : tableRow(job)).execute(tx);
  });
  return { location, database, outbox: (await connectTo(location)).outbox };
}

async function claimAt(outbox, now) {
  const isDue = (await outbox.kindsDue(["work"], now)).length > 0;
  return isDue ? (await outbox.claim("work", now, 9)).sort((a, b) => a.id.localeCompare(b.id)) : [];
}

const job = (id, attempts) => ({ id, kind: "work", conversation: id, payload: payloadOf(id), attempts });

async function expectAllToCarryOn(outbox) {
  expect(await outbox.dead(9)).toMatchObject([
    { ...job("exhausted", 32), error: "down" },
    { ...job("refused", 1), error: "no" },
  ]);
  const due = await claimAt(outbox, NOW);
  expect(due).toEqual([job("lapsed", 3), job("new", 1)]);
  await outbox.postpone(due[0], NOW + MINUTE, { error: "busy", at: 1 });
  await outbox.finish(due[1]);

  expect(await outbox.revive(NOW + MINUTE)).toBe(2);
  const later = await claimAt(outbox, NOW + MINUTE);
  expect(later).toEqual([job("exhausted", 1), job("lapsed", 4), job("refused", 1), job("retried", 4)]);
  await outbox.bury(later[3], { error: "no", at: 1 });
  expect(await outbox.dead(9)).toMatchObject([{ ...job("retried", 4), error: "no" }]);
}

test("the jobs of format 1 are listed, claimed and revived, with their attempts", async () => {
  await expectAllToCarryOn((await upgraded()).outbox);
});

test("they are backed up and restored with their attempts and errors", async () => {
  const [file, location] = [join(scratchFolder(), "backup.db"), await emptyDatabase()];
  await backUp((await upgraded()).location, file);
  const rows = await (await open(file)).sql.selectFrom("jobs").select(["id", "attempts", "error"]).execute();
  expect(new Set(rows)).toEqual(new Set(JOBS.map(({ id, attempts, error }) => ({ id, attempts, error }))));
  await restore(file, location);
  await expectAllToCarryOn((await connectTo(location)).outbox);
});

test("they are not added twice, and can be discarded or erased", async () => {
  const { database, outbox } = await upgraded();
  await outbox.discard("refused");
  await outbox.discard("retried");
  await database.write([], async (tx) => {
    await enqueue(tx, { id: "retried", kind: "work", conversation: null, payload: null, dueAt: NOW });
    await eraseJobs(tx, ["new", "lapsed", "exhausted"]);
  });
  expect([await outbox.dead(9), await claimAt(outbox, NOW + DAY)]).toEqual([[], [job("retried", 4)]]);
});

test("pg-boss's tables are made by the statements that the first release ran", () => {
  expect(sha256(BOSS_SCHEMA)).toBe("68d978a03c6d13d1429093b9346cf75ce5969bbe395845fa48a02b91e2beccf1");
});

test("the installed pg-boss expects the schema version that those statements make", () => {
  const versionIn = (plan) => /\.version ?\(version\) VALUES \('(\d+)'\)/.exec(plan)?.[1];
  expect([versionIn(BOSS_SCHEMA), versionIn(PgBoss.getConstructionPlans("guichet_jobs"))]).toEqual(["24", "24"]);
});
