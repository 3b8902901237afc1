// The application as it is started, in a process of its own, with the AI SDK's client over HTTP.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, beforeEach, test } from "node:test";
import { openDatabase } from "../src/database.ts";
import { type Reply, startModel } from "./model.ts";
import { scratchDatabase } from "./scratch.ts";
import { Tab } from "./tab.ts";

const scratch = await scratchDatabase();
const db = await openDatabase(scratch.location);
const model = await startModel();
let server = await startServer();

beforeEach(() => db.updateTable("invoices").set({ credited_cents: 0 }).execute());
after(async () => {
  await server.kill();
  model.close();
  await db.destroy();
  await scratch.drop();
});

async function startServer({ hasModel = true } = {}) {
  // It inherits no variable, so no real model or database can be reached.
  const env = { PORT: "0", BILLING_DATABASE: scratch.location, MODEL: hasModel ? "test" : "", MODEL_URL: model.url };
  const child = spawn(process.execPath, ["dist/src/main.js"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  async function kill() {
    child.kill("SIGKILL");
    await exited;
  }
  for await (const line of createInterface(child.stdout)) return { url: line.replace("Listening on ", ""), kill };
  throw new Error("The server ended before it listened.");
}

async function restart(options = {}) {
  await server.kill();
  server = await startServer(options);
}

const request = (user: string, path: string, method = "GET") =>
  fetch(`${server.url}/api/${path}`, { method, headers: { "x-demo-user": user } });
const waitingFor = async (manager: string): Promise<{ id: string }[]> => (await request(manager, "approvals")).json();
const decide = (user: string, id: string | undefined, verdict: string) =>
  request(user, `approvals/${id}/${verdict}`, "POST");

async function openTab(user: string, id: string = randomUUID()) {
  return new Tab(`${server.url}/api/chat`, user, id, await (await request(user, `chat?id=${id}`)).json());
}

async function ask(user: string, text: string, ...replies: Reply[]) {
  model.replies.push(...replies);
  const tab = await openTab(user);
  await tab.sendMessage({ text });
  assert.ifError(tab.error);
  assert.deepEqual(model.replies, []);
  return tab;
}

const credit = (cents: number, invoice = "INV-1001") => ({ tool: "credit", args: { invoice, cents } });
const upgrade = { tool: "change_plan", args: { plan: "business" } };

/** Acme's first, then Zenith's. */
const credited = async () =>
  (await db.selectFrom("invoices").selectAll().orderBy("id").execute()).map((row) => row.credited_cents);
const plans = async () =>
  (await db.selectFrom("subscriptions").selectAll().orderBy("tenant").execute()).map((row) => row.plan);

test("an answer is streamed a sentence at a time", async () => {
  const answer = "You are on the team plan. Invoice INV-1001 was for $120.00.";
  const tab = await ask("vic", "What do we pay?", { tool: "account", args: {} }, answer);
  assert.equal(tab.text, answer);
  assert.ok([...tab.drafts].some((draft) => draft.trim() === "You are on the team plan."));
});

test("a plan changes when its recap is confirmed, and not before", async () => {
  const tab = await ask("ann", "We need a larger plan.", upgrade);
  assert.equal(tab.recap?.state, "approval-requested");
  assert.deepEqual(await plans(), ["team", "solo"]);
  await tab.confirm();
  assert.deepEqual(await plans(), ["business", "solo"]);
});

test("a credit that two tabs confirm at once is given once", async () => {
  const first = await ask("ann", "The service was down.", credit(2000));
  const tabs = [first, await openTab("ann", first.id)];
  await Promise.all(tabs.map((tab) => tab.confirm()));
  for (const tab of tabs) assert.equal(tab.recap?.state, "output-available");
  assert.deepEqual(await credited(), [2000, 0]);
});

test("a viewer, another tenant and an amount out of range get no recap", async () => {
  const attempts = [
    { user: "vic", call: credit(100), offered: ["account"] },
    { user: "max", call: { tool: "change_plan", args: { plan: "solo" } }, offered: ["account", "credit"] },
    { user: "zoe", call: credit(100), offered: ["account", "credit"] },
    { user: "max", call: credit(12_001), offered: ["account", "credit"] },
    { user: "max", call: credit(2 ** 31), offered: ["account", "credit"] },
    { user: "max", call: credit(-100), offered: ["account", "credit"] },
  ];
  for (const { user, call, offered } of attempts) {
    const tab = await ask(user, "Please do it.", call, "That is not possible.");
    assert.equal(tab.recap, undefined);
    assert.deepEqual(model.offers.at(-1), offered);
  }
  assert.deepEqual(await credited(), [0, 0]);
});

test("nobody else reads or confirms a chat, even with its id and its recap", async () => {
  const { id, messages } = await ask("ann", "The service was down.", credit(2000));
  assert.equal((await request("nobody", `chat?id=${id}`)).status, 401);
  for (const user of ["vic", "zoe"]) {
    const tab = await openTab(user, id);
    assert.equal(tab.messages.length, 0);
    tab.messages = structuredClone(messages);
    await tab.confirm();
    assert.match(String(tab.error), /not_found/);
  }
  assert.deepEqual(await credited(), [0, 0]);
});

test("a manager cannot approve their own request, and a rejection needs a reason", async () => {
  const tab = await ask("max", "The service was down.", credit(9000));
  await tab.confirm();
  const [waiting] = await waitingFor("max");
  assert.equal((await (await decide("max", waiting?.id, "approve")).json()).code, "own_request");
  assert.equal((await (await decide("max", waiting?.id, "reject")).json()).code, "bad_input");
  assert.equal((await decide("max", waiting?.id, "reject?reason=Asked+in+error")).status, 200);
  assert.match((await openTab("max", tab.id)).text, /Asked in error/);
  assert.deepEqual(await waitingFor("max"), []);
  assert.deepEqual(await credited(), [0, 0]);
});

test("a large credit outlives two kills of the server, and only the tenant's manager approves it", async () => {
  const { id } = await ask("ann", "The service was down all month.", credit(9000));
  await restart();
  await (await openTab("ann", id)).confirm();
  await restart({ hasModel: false });

  const [waiting] = await waitingFor("max");
  assert.deepEqual(await waitingFor("zoe"), []);
  for (const [user, status] of Object.entries({ nobody: 403, vic: 403, ann: 403, zoe: 404 })) {
    assert.equal((await decide(user, waiting?.id, "approve")).status, status);
    assert.equal((await decide(user, waiting?.id, "reject?reason=No")).status, status);
  }
  assert.deepEqual(await credited(), [0, 0]);

  await Promise.all([decide("max", waiting?.id, "approve"), decide("max", waiting?.id, "approve")]);
  assert.equal((await (await decide("max", waiting?.id, "approve")).json()).status, "approved");
  assert.deepEqual(await credited(), [9000, 0]);
  assert.match((await openTab("ann", id)).text, /\$90\.00 is credited/);

  // This last server has no model, as when the README's commands are tried.
  assert.match((await ask("zoe", "account")).text, /INV-2001/);
  assert.match((await ask("zoe", "credit INV-1001 500")).text, /no such invoice/);
  assert.match((await ask("zoe", "credit INV-2001")).text, /mistyped/);
  await (await ask("zoe", "credit INV-2001 500")).sendMessage({ text: "yes" });
  assert.deepEqual(await credited(), [9000, 500]);
});
