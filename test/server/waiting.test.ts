// What a customer can do while staff have not answered.
import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { testDesk } from "../support/server.ts";
import { MINUTE } from "../support/shop.ts";
import { testMail } from "../support/smtp.ts";

const handOff = (reason) => call("transfer_to_human", { reason });

test("going back to the assistant keeps the ticket and its place, until staff reply and resolve it", async () => {
  const { mailer, inbox } = await testMail();
  const { talk, admin, books, clock, desk } = await testDesk({ mailer });
  const guest = await talk();
  const path = `/conversations/${guest.id}`;
  const row = async () => (await admin("GET", path)).json;
  await guest.send("My parcel is wet", handOff("A wet parcel"));
  expect(await guest.transcript()).toMatchObject({ can_resume: true, open_ticket: "T-1001" });
  const { waiting_since } = await row();
  expect(waiting_since).not.toBeNull();

  clock.advance(MINUTE);
  expect((await guest.post("/resume")).status).toBe(204);
  expect((await guest.send("Do you sell tea?", say("Only coffee."))).reply).toBe("Only coffee.");
  expect(await guest.transcript()).toMatchObject({ state: "open", can_resume: false, open_ticket: "T-1001" });
  expect(await row()).toMatchObject({ status: "open", with_human: false, waiting_since });
  expect((await guest.post("/reply-address", { email: "guest@example.com" })).status).toBe(204);
  expect((await admin("GET", `${path}/trace`)).json.steps.map(({ step }) => step)).toContain("resumed");

  await guest.send("And the bill is wrong", handOff("A wrong bill"));
  expect((await books()).tickets).toMatchObject([{ id: "T-1001", reason: "A wet parcel · A wrong bill" }]);
  expect(await row()).toMatchObject({ with_human: true, waiting_since });

  await guest.post("/resume");
  await admin("POST", `${path}/messages`, { text: "Sorry about that." });
  expect(await guest.transcript()).toMatchObject({ state: "with_human", can_resume: false });
  expect((await guest.post("/resume")).status).toBe(409);
  expect((await row()).waiting_since).toBeNull();

  const before = (await guest.transcript()).messages.length;
  for (const _ of ["once", "again"]) await admin("POST", `${path}/resolve`);
  clock.advance(5 * MINUTE);
  await desk.outbox.drain();
  const { messages, open_ticket } = await guest.transcript();
  expect(messages.slice(before)).toMatchObject([{ by: "code", text: expect.stringContaining("T-1001") }]);
  expect(open_ticket).toBeNull();
  expect(inbox).toHaveLength(1);

  await guest.send("One more thing", handOff("Something else"));
  await guest.post("/resume");
  await admin("POST", `${path}/resolve`);
  expect(await row()).toMatchObject({ status: "resolved", waiting_since: null, tickets: [{}, {}] });
});

test("asking for a person stops a model that is still at work", async () => {
  const { talk, books } = await testDesk();
  const chat = await talk("C001");
  let slow;
  await new Promise((asked) => {
    slow = chat.send("A hard one", () => new Promise(() => asked(undefined)));
  });
  const turn = await chat.post("/messages", { text: "A person", choice: { kind: "person" } });
  await slow;
  expect(turn.json.state).toBe("with_human");
  expect((await books()).tickets).toHaveLength(1);
  expect((await chat.transcript()).messages[0].text).toBe("A hard one");
});
