import { call, say } from "guichet/testing";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../src/db/database.ts";
import { tableNames } from "../../src/db/migrate.ts";
import { runPeriodic } from "../support/desk.ts";
import { customerJwt, testDesk } from "../support/server.ts";
import { demoShop, MINUTE } from "../support/shop.ts";
import { testMail } from "../support/smtp.ts";

async function guestAtDesk(options = {}) {
  const mail = await testMail();
  const server = await testDesk({ mailer: mail.mailer, ...options });
  const guest = await server.talk();
  async function ask(email, chat = guest) {
    const response = await chat.post("/sign-in/email", { email });
    await server.desk.outbox.drain();
    return response;
  }
  return { ...server, mail, guest, ask, enter: (code, chat = guest) => chat.post("/sign-in/code", { code }) };
}

const other = (code) => String((Number(code) + 1) % 1e6).padStart(6, "0");

test("a wrong code, then the right one: the token is replaced, and the code is kept nowhere", async () => {
  const { mail, guest, ask, enter, resume, location, model } = await guestAtDesk();
  await ask(" Alice@Example.com ");
  expect(mail.inbox).toMatchObject([{ to: ["alice@example.com"] }]);
  const code = mail.lastCode();

  const database = await connect(location);
  onTestFinished(() => database.close());
  for (const table of await tableNames(database, database.sql))
    expect(JSON.stringify(await database.sql.selectFrom(table).selectAll().execute())).not.toMatch(
      new RegExp(`\\b${code}\\b`),
    );

  expect((await enter(other(code))).json.code).toBe("wrong_code");
  const alice = resume({ id: guest.id, token: (await enter(code)).json.token });
  expect((await guest.get()).status).toBe(401);
  await alice.send("My order?", call("lookup_order", { order_id: "0103" }), say("Here it is."));
  expect(JSON.stringify(model.requests)).toContain("6A20481937550");
  expect(JSON.stringify(model.requests)).not.toContain(code);
});

test("a code that is typed in the chat reaches neither the model nor the journal, and still works", async () => {
  const { mail, ask, enter, guest, model, desk } = await guestAtDesk();
  await guest.send("Is 123456 in stock?", say("No."));
  await ask("alice@example.com");
  const code = mail.lastCode();
  await guest.send(`It is ${code}, or ${other(code)}`, say("Please use the form."));
  const kept = JSON.stringify([model.requests, await desk.store.read(guest.id)]);
  expect(kept).toContain("123456");
  for (const typed of [code, other(code)]) expect(kept).not.toMatch(new RegExp(`\\b${typed}\\b`));
  expect((await enter(code)).status).toBe(200);
});

test("an unknown or shared address gets the same answers, and no mail", async () => {
  const file = demoShop();
  file.customers.push({ id: "C003", name: "Bob's twin", email: "bob@example.com" });
  const { mail, ask, enter } = await guestAtDesk({ file });
  const answers = [];
  for (const email of ["alice@example.com", "nobody@example.com", "bob@example.com"]) {
    const [asked, entered] = [await ask(email), await enter(other(mail.lastCode()))];
    answers.push(`${asked.status} ${asked.text} ${entered.text}`);
  }
  expect(new Set(answers).size).toBe(1);
  expect(mail.inbox).toHaveLength(1);
});

test("a code allows five tries, even all at once, for ten minutes, in its own conversation", async () => {
  const { mail, ask, enter, clock, talk } = await guestAtDesk();
  await ask("alice@example.com");
  const guesses = await Promise.all(Array.from({ length: 12 }, () => enter(other(mail.lastCode()))));
  expect(guesses.filter(({ json }) => json.code === "wrong_code")).toHaveLength(5);
  expect((await enter(mail.lastCode())).json.code).toBe("code_expired");

  await ask("alice@example.com");
  expect((await enter(mail.lastCode(), await talk())).status).toBe(400);
  clock.advance(10 * MINUTE);
  expect((await enter(mail.lastCode())).json.code).toBe("code_expired");
});

test("a code works no longer for the clock being set back", async () => {
  const { mail, ask, enter, clock, desk } = await guestAtDesk();
  await ask("alice@example.com");
  clock.advance(-60 * MINUTE);
  await runPeriodic(desk);
  clock.advance(10 * MINUTE);
  expect((await enter(mail.lastCode())).json.code).toBe("code_expired");
});

test("one client gets five codes an hour for an address, in any conversations, and only one address is accepted", async () => {
  const { mail, ask, talk } = await guestAtDesk();
  const statuses = await Promise.all(
    Array.from({ length: 7 }, async () => (await ask("bob@example.com", await talk())).status),
  );
  expect(statuses.sort()).toEqual([202, 202, 202, 202, 202, 429, 429]);
  for (const email of ["alice@example.com, eve@example.com", "alice@example.com\r\nBcc: eve@example.com"])
    expect((await ask(email)).status).toBe(400);
  expect(mail.inbox).toHaveLength(5);
});

test("the shop's JWT signs a guest in, and a conversation never changes customer", async () => {
  const { guest, resume, ask } = await guestAtDesk();
  expect((await guest.post("/sign-in/jwt", { jwt: "nonsense" })).status).toBe(401);
  const { json } = await guest.post("/sign-in/jwt", { jwt: await customerJwt({ sub: "C001" }) });
  const alice = resume({ id: guest.id, token: json.token });
  expect((await alice.post("/sign-in/jwt", { jwt: await customerJwt({ sub: "C002" }) })).status).toBe(409);
  expect((await ask("bob@example.com", alice)).status).toBe(409);
  expect((await alice.transcript()).customer_id).toBe("C001");
});
