import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { linkIn, mailDesk, press } from "../support/mail.ts";
import { testDesk } from "../support/server.ts";
import { fakeClock } from "../support/shop.ts";

const refund = (amount) => call("process_refund", { order_id: "0100", amount });
const handOff = call("transfer_to_human", { reason: "Lost parcel" });
const promptOf = async (chat) => (await chat.get("/rating")).json;
const waitOf = async (chat) => (await promptOf(chat)).ask_in_ms;

test("a rating is asked for once a matter has ended, and never while something waits", async () => {
  const { talk, admin, clock } = await testDesk({ clock: fakeClock(Date.now()) });
  const chat = await talk("C001");
  await chat.send("Hello!", say("Hello."));
  expect(await waitOf(chat)).toBeNull();
  await chat.send("Are you open on Sundays?", say("We are not."));
  clock.advance(10_000);
  expect(await waitOf(chat)).toBe(20_000);
  await chat.send("OK, thanks a lot", say("You are welcome."));
  expect(await waitOf(chat)).toBe(0);

  const recap = await chat.send("Thanks, now refund 5", refund(5));
  expect(await waitOf(chat)).toBeNull();
  await chat.confirm(recap);
  expect(await waitOf(chat)).toBe(0);
  await chat.post("/rating", { value: "bad" });

  await chat.send("Someone, please", handOff);
  expect(await waitOf(chat)).toBeNull();
  await chat.post("/resume", {});
  await chat.send("And on Mondays?", say("We are."));
  expect(await promptOf(chat)).toMatchObject({ ask_in_ms: null, rating: { value: "bad" } });
  await admin("POST", `/conversations/${chat.id}/resolve`, {});
  // It is another matter that has ended, so the customer is asked afresh.
  expect(await promptOf(chat)).toEqual({ ask_in_ms: 0, rating: null });
});

test("the guide's own questions are not followed by ours", async () => {
  const { talk } = await testDesk({ model: undefined });
  const [guest, customer] = [await talk(), await talk("C001")];
  await guest.send("Where is my order 0100?");
  await customer.send("I want to return something");
  expect([await waitOf(guest), await waitOf(customer)]).toEqual([null, null]);
  await customer.send("Where is my order 0100?");
  expect(await waitOf(customer)).toBeGreaterThan(0);
});

test("a rating replaces the last, stays out of the journal, and is exported and erased with its customer", async () => {
  const { talk, admin, store, replica } = await testDesk();
  const chat = await talk("C001");
  const rate = async (body) => (await chat.post("/rating", body)).json;
  expect(await rate({ value: "good" })).toMatchObject({ status: 409 });
  await chat.send("Are you open on Sundays?", say("We are not."));
  const journal = await store.read(chat.id);

  await rate({ value: "good", comment: " =Quick\u0000ly\r\ndone " });
  expect((await rate({ value: "good" })).rating.comment).toBe("=Quick ly\ndone");
  expect((await admin("GET", "/ratings.csv")).text).toContain(`"'=Quick ly`);
  expect((await rate({ value: "bad" })).rating).toMatchObject({ value: "bad", comment: null });
  expect((await admin("GET", "/ratings?commented=true")).json.items).toEqual([]);
  expect(await rate({ value: "so-so" })).toMatchObject({ status: 400 });
  expect(await rate({ value: "good", comment: "x".repeat(1001) })).toMatchObject({ status: 400 });
  await Promise.all([1, 2, 3].map(() => rate({ value: "bad", comment: "Too slow" })));
  expect(await store.read(chat.id)).toEqual(journal);

  const rating = { value: "bad", comment: "Too slow" };
  expect((await admin("GET", "/ratings")).json.items).toMatchObject([{ id: chat.id, ...rating }]);
  expect((await admin("GET", `/conversations/${chat.id}/rating`)).json).toMatchObject({ rating });
  expect((await admin("GET", "/customers/C001/export")).json.conversations).toMatchObject([{ rating }]);

  const unasked = (await replica({ config: { ratings: { ask: false } } })).resume(chat);
  expect(await waitOf(unasked)).toBeNull();
  expect((await unasked.post("/rating", { value: "good" })).status).toBe(409);

  await admin("DELETE", "/customers/C001");
  expect((await admin("GET", "/ratings")).json.items).toEqual([]);
});

test("the mail with a receipt or a resolution has a link that rates only when its button is pressed", async () => {
  const { write, inbox, settle, admin, conversations } = await mailDesk();
  const [recap] = await write({ text: "Please refund 5 of order 0100" }, refund(5));
  expect(linkIn(recap, "rate")).toBeUndefined();
  await press(linkIn(recap, "confirm"));
  await settle();
  const link = linkIn(inbox.at(-1), "rate");
  const [{ id }] = await conversations();
  const stored = async () => (await admin("GET", `/conversations/${id}/rating`)).json.rating;
  const submit = (form, to = link) => fetch(to, { method: "POST", body: new URLSearchParams(form) });

  expect((await fetch(`${link}?answer=good`)).status).toBe(200);
  expect((await submit({ answer: "good" }, linkIn(recap, "confirm").replace("/confirm/", "/rate/"))).status).toBe(410);
  expect(await stored()).toBeNull();
  expect(await (await submit({ answer: "good" })).text()).not.toContain('value="person"');
  const page = await (await submit({ answer: "bad", comment: "</textarea><b>Slow" })).text();
  expect(page).toContain('value="person"');
  expect(page).not.toContain("<b>");
  expect(await stored()).toMatchObject({ value: "bad", comment: "</textarea><b>Slow" });

  for (const _ of [1, 2]) await submit({ answer: "person" });
  await settle();
  expect(await conversations()).toMatchObject([{ status: "open" }]);
  await admin("POST", `/conversations/${id}/messages`, { text: "Sorry about that." });
  await settle();
  await admin("POST", `/conversations/${id}/resolve`, {});
  await settle();
  const asking = inbox.map((mail) => linkIn(mail, "rate") !== undefined);
  // The recap, the receipt, the hand-off, staff's reply and the resolution.
  expect(asking).toEqual([false, true, false, false, true]);
});
