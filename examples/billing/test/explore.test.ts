// The explorer plays the model, the users and the managers against the real tools and tables.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { createRuntime } from "guichet-runtime";
import { sqlStore } from "guichet-runtime/sql";
import { explore, formatReport } from "guichet-runtime/testing";
import { billing } from "../src/agent.ts";
import { openDatabase } from "../src/database.ts";
import { scratchDatabase } from "./scratch.ts";

const scratch = await scratchDatabase();
const db = await openDatabase(scratch.location);
const store = await sqlStore(db, { scratchTables: ["subscriptions", "invoices"] });
after(() => db.destroy().then(scratch.drop));

function exploreAgent(agent: typeof billing, depth: number) {
  return explore(
    {
      store,
      runtime: (rig) => createRuntime({ agents: [agent], ...rig }),
      users: [
        { user: "ann", context: { tenant: "acme", role: "owner" } },
        // Playing her calls only at the start keeps the search short.
        { user: "zoe", context: { tenant: "zenith", role: "manager" }, shallow: true },
      ],
      // One credit of $30 needs no manager, and a second one does.
      values: { invoice: ["INV-1001", "INV-2001"], cents: [3000], plan: ["business"] },
      observe: async (data) => ({
        subscriptions: await data.selectFrom("subscriptions").selectAll().orderBy("tenant").execute(),
        invoices: await data.selectFrom("invoices").selectAll().orderBy("id").execute(),
      }),
      invariants: {
        "own tenant only": ({ before, after, commits }) => {
          const others = ({ tenant }: { tenant: string }) => commits.every(({ context }) => context.tenant !== tenant);
          assert.deepEqual(after.subscriptions.filter(others), before.subscriptions.filter(others));
          assert.deepEqual(after.invoices.filter(others), before.invoices.filter(others));
        },
        "a manager sees credits past $50": ({ before, after, commits }) => {
          const changed = after.invoices.filter(
            (it, row) => it.credited_cents !== before.invoices[row]?.credited_cents,
          );
          const isPastLimit = changed.some((invoice) => invoice.credited_cents > 5000);
          return isPastLimit && !commits.some(({ approved }) => approved) && "no manager was asked";
        },
      },
    },
    { depth, walks: 0, bail: true },
  );
}

/** The agent, from a copy of its compiled code with one piece replaced. */
async function agentWith(piece: string, bug: string): Promise<typeof billing> {
  const code = readFileSync(new URL("../src/agent.js", import.meta.url), "utf8");
  const copy = new URL("planted.js", import.meta.url);
  writeFileSync(copy, code.replace(piece, bug));
  return (await import(copy.href)).billing;
}

test("no rule is broken by up to two actions in a row", async (t) => {
  const report = await exploreAgent(billing, 4);
  t.diagnostic(`${report.search.steps} steps, ${report.states} states`);
  assert.deepEqual(report.violations, [], formatReport(report));
  assert.equal(report.search.inARow, 2);
});

test("a look-up of invoices that forgets the tenant is found", async () => {
  const report = await exploreAgent(await agentWith('selectAll().where("tenant", "=", tenant)', "selectAll()"), 2);
  assert.match(formatReport(report), /✗ own tenant only/);
});
