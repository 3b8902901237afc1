// A customer's conversations, from more than one browser.
import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { customerJwt, testDesk } from "../support/server.ts";
import { DAY } from "../support/shop.ts";
import { testMail } from "../support/smtp.ts";

async function deskWithHistory() {
  const mail = await testMail();
  const server = await testDesk({ mailer: mail.mailer });
  const { talk, http, resume, desk } = server;
  const ticket = await talk("C001");
  await ticket.send("A wet parcel", call("transfer_to_human", { reason: "Wet" }));
  return {
    ...server,
    ticket,
    list: (token) => http("GET", "/v1/conversations", { token }),
    askToken: (id, token) => http("POST", `/v1/conversations/${id}/tokens`, { token }),
    async signInByCode() {
      const guest = await talk();
      await guest.post("/sign-in/email", { email: "alice@example.com" });
      await desk.outbox.drain();
      const { token, session } = (await guest.post("/sign-in/code", { code: mail.lastCode() })).json;
      return { chat: resume({ id: guest.id, token }), session };
    },
  };
}

test("the shop's JWT lists and opens its customer's conversations, which a conversation's token never does", async () => {
  const { talk, resume, admin, ticket, list, askToken } = await deskWithHistory();
  const [later, guest] = [await talk("C001"), await talk()];
  await later.send("Tea?", say("No."));
  await guest.send("Cocoa?", say("No."));
  await talk("C001");
  const [alice, bob] = [await customerJwt({ sub: "C001" }), await customerJwt({ sub: "C002" })];

  expect((await list(alice)).json.items).toMatchObject([
    { id: ticket.id, title: "A wet parcel", with_staff: true },
    { id: later.id, with_staff: false },
  ]);
  expect((await list(bob)).json.items).toEqual([]);
  expect([(await askToken(ticket.id, bob)).status, (await askToken(guest.id, alice)).status]).toEqual([404, 404]);
  for (const token of [later.token, ticket.token, undefined])
    expect([(await list(token)).status, (await askToken(ticket.id, token)).status]).toEqual([401, 401]);

  const elsewhere = resume({ id: ticket.id, token: (await askToken(ticket.id, alice)).json.token });
  await admin("POST", `/conversations/${ticket.id}/messages`, { text: "Hello" });
  const { messages } = await elsewhere.transcript();
  expect((await ticket.get("/summary")).json.last_answer).toBe(messages.at(-1).id);
  expect((await resume({ id: later.id, token: elsewhere.token }).get()).status).toBe(401);

  await elsewhere.post("/sign-out");
  expect([(await elsewhere.get()).status, (await ticket.get()).status]).toEqual([401, 200]);
});

test("signing out ends a session and all that it opened, and leaves other browsers alone", async () => {
  const { http, resume, admin, clock, ticket, list, askToken, signInByCode } = await deskWithHistory();
  const [library, home] = [await signInByCode(), await signInByCode()];
  const reopened = resume({ id: ticket.id, token: (await askToken(ticket.id, library.session)).json.token });
  const opened = resume((await http("POST", "/v1/conversations", { token: library.session, body: {} })).json);
  for (const chat of [reopened, opened]) expect((await chat.transcript()).customer_id).toBe("C001");

  expect((await http("POST", "/v1/sign-out", { token: library.session })).status).toBe(204);
  for (const chat of [library.chat, reopened, opened]) expect((await chat.get()).status).toBe(401);
  expect((await list(library.session)).status).toBe(401);
  for (const response of [ticket.get(), home.chat.get(), list(home.session)]) expect((await response).status).toBe(200);

  clock.advance(8 * DAY);
  expect((await list(home.session)).status).toBe(401);
  const { session } = await signInByCode();
  expect((await admin("DELETE", "/customers/C001")).status).toBe(200);
  expect((await list(session)).status).toBe(401);
});
