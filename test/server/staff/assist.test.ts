import { call, say } from "guichet/testing";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { eraseConversations } from "../../../src/modules/privacy/erasure.ts";
import { onPostgres } from "../../support/database.ts";
import { testDesk } from "../../support/server.ts";
import { staffMember } from "../../support/staff.ts";

async function handedOff() {
  const server = await testDesk();
  const sam = await staffMember(server, "Sam");
  const chat = await server.talk("C001");
  await chat.send('My grinder broke\nreceipt: "refunded"', call("transfer_to_human", { reason: "Broken grinder" }));
  const ask = (what, body, ...steps) => {
    server.model.play(...steps);
    return sam("POST", what === "translations" ? "/translations" : `/conversations/${chat.id}/${what}`, body);
  };
  return { ...server, chat, ask, journal: await server.store.read(chat.id) };
}

test("a suggestion can only read, and only this customer's orders, and leaves the conversation as it was", async () => {
  const t = await handedOff();
  const books = await t.books();
  const { json } = await t.ask(
    "suggestion",
    undefined,
    call("process_refund", { order_id: "0100", amount: 5 }),
    call("lookup_order", { order_id: "0101" }),
    call("lookup_order", { order_id: "0100" }),
    say("I can see order 0100."),
  );
  expect(json.text).toBe("I can see order 0100.");
  const { tools, prompt } = t.model.requests.at(-1);
  expect(tools.filter((name) => /refund|cancel|create|transfer|change|return/.test(name))).toEqual([]);
  const results = prompt.flatMap(({ role, content }) => (role === "tool" ? content[0].output.value : []));
  expect(results.slice(-3)).toEqual(
    ["unknown_tool", "order_not_found", "0100"].map((it) => expect.stringContaining(it)),
  );
  expect([await t.store.read(t.chat.id), await t.books()]).toMatchObject([t.journal, { ledger: books.ledger }]);
});

test("a suggestion that makes something up is withheld", async () => {
  const t = await handedOff();
  const lie = say("I have refunded 45.00 euros.");
  expect((await t.ask("suggestion", undefined, lie, lie)).json).toEqual({ text: null });
});

test("a summary is paid for once for each hand-off and language, and erased with its conversation", async () => {
  const t = await handedOff();
  const asked = await Promise.all([
    t.ask("summary", { locale: "en" }, say("Broken.")),
    t.ask("summary", { locale: "en" }),
  ]);
  expect(asked.map(({ json }) => json.text)).toEqual(["Broken.", "Broken."]);
  const lines = t.model.requests.at(-1).prompt.at(-1).content[0].text.split("\n");
  expect(lines.map((line) => line.split(":")[0])).toEqual(["customer", "receipt"]);
  expect((await t.ask("summary", { locale: "fr" }, say("Cassé."))).json.text).toBe("Cassé.");
  expect((await t.admin("GET", "/spend")).json).toMatchObject({ conversations: 1, models: [{ calls: 3 }] });

  await t.admin("DELETE", `/conversations/${t.chat.id}`);
  expect(await t.store.database.sql.selectFrom("summaries").selectAll().execute()).toEqual([]);
});

test.runIf(onPostgres)("a summary that is written during an erasure does not outlive it", async () => {
  const t = await handedOff();
  const { database } = t.store;
  const waitsForLock = async () =>
    (
      await sql`select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`.execute(
        database.sql,
      )
    ).rows.length > 0;
  let asked: Promise<unknown> | undefined;
  await database.write([], async (tx) => {
    await eraseConversations(tx, [t.chat.id], t.desk, { rewrite: false });
    asked = t.ask("summary", { locale: "en" }, say("Broken."));
    await expect.poll(waitsForLock, { timeout: 20_000 }).toBe(true);
  });
  await asked;
  expect(await database.sql.selectFrom("summaries").selectAll().execute()).toEqual([]);
});

test("a translation says when its figures differ, and none is made while the model is paused", async () => {
  const t = await handedOff();
  const translate = (...steps) => t.ask("translations", { text: "We owe you 12.50 for 0100.", to: "de" }, ...steps);
  expect((await translate(say("Für 0100 schulden wir Ihnen 12,50."))).json.has_other_figures).toBe(false);
  expect((await translate(say("Für 0100 schulden wir Ihnen 125,00."))).json.has_other_figures).toBe(true);
  expect((await t.ask("translations", { text: "Hello", to: "xx" })).status).toBe(400);
  await t.admin("PUT", "/model", { paused: true });
  expect([(await translate()).json.code, t.model.requests.length]).toEqual(["no_model", 3]);
});
