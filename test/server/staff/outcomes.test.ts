import { parse } from "csv-parse/sync";
import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { recountRound } from "../../../src/modules/reports/recount.ts";
import { mailDesk } from "../../support/mail.ts";
import { A_CENT_A_CALL, meteredModel } from "../../support/metered-model.ts";
import { testDesk } from "../../support/server.ts";
import { fakeClock } from "../../support/shop.ts";
import { staffMember } from "../../support/staff.ts";

const MINUTE = 60_000;
const refund = (amount) => call("process_refund", { order_id: "0100", amount });
const handOff = call("transfer_to_human", { reason: "Lost parcel" });
const clockAtNoon = () => fakeClock(Date.parse("2026-03-02T12:00:00Z"));

function staffOf({ admin }) {
  const ok = async (asked) => expect((await asked).status).toBeLessThan(300);
  return {
    answer: ({ id }) => ok(admin("POST", `/conversations/${id}/messages`, { text: "It is on its way." })),
    resolve: ({ id }) => ok(admin("POST", `/conversations/${id}/resolve`, {})),
    report: async (query = "days=1") => (await admin("GET", `/outcomes?${query}`)).json,
    rows: async (name) => parse((await admin("GET", `/${name}.csv`)).text, { columns: true, bom: true }),
  };
}

test("only an action, an answer that staff resolved or a good rating is resolved, and erasure keeps the figures", async () => {
  const server = await mailDesk({ clock: clockAtNoon(), config: { refunds: { approve_above: { per_order: 10 } } } });
  const { talk, admin, clock } = server;
  const { answer, resolve, report, rows } = staffOf(server);
  const expected = {};
  async function story(outcome, intent, text, ...steps) {
    const chat = await talk("C001");
    expected[chat.id] = `${outcome} ${intent}`;
    const turn = await chat.send(text, ...steps);
    if (turn.proposal) await chat.confirm(turn);
    return { ...chat, proposal: turn.proposal?.id };
  }
  const tracking = "Where is my parcel?";

  await talk("C001");
  await story("unknown", "track", tracking, say("Let me see."));
  await resolve(await story("unknown", "track", tracking, say("Let me see.")));
  await (await story("by_assistant", "track", tracking, say("Let me see."))).post("/rating", { value: "good" });
  await story("by_assistant", "refund", "Hello", refund(2));
  await (await story("rated_bad", "refund", "Hello", refund(3))).post("/rating", { value: "bad" });
  const approved = await story("with_staff", "refund", "Hello", refund(11));
  expect((await report()).all.outcomes.open).toBe(1);
  await admin("POST", `/approvals/${approved.proposal}/approve`, {});
  await resolve(await story("unknown", "track", tracking, handOff));
  await answer(await story("open", "track", tracking, handOff));
  const helped = await story("with_staff", "track", tracking, handOff);
  const takenOver = await story("with_staff", "track", tracking, say("Let me see."));
  for (const chat of [helped, takenOver]) await answer(chat).then(() => resolve(chat));
  clock.advance(MINUTE);
  for (const chat of [helped, takenOver]) await chat.send("Thanks", say("You are welcome."));
  await server.write({ text: "Hello,\n\nI would like to cancel my order." }, say("Which one?"));

  const inChat = (await rows("conversation-outcomes")).filter(({ channel }) => channel === "chat");
  expect(Object.fromEntries(inChat.map((it) => [it.conversation, `${it.outcome} ${it.intent}`]))).toEqual(expected);
  const before = await report();
  expect(before).toMatchObject({
    all: {
      outcomes: { by_assistant: 2, with_staff: 3, open: 1, rated_bad: 1, unknown: 4 },
      ratings: { good: 1, bad: 1 },
    },
    intents: [
      { name: "track", conversations: 7 },
      { name: "refund", conversations: 3 },
      { name: "cancel", conversations: 1 },
    ],
    channels: [
      { name: "chat", conversations: 10 },
      { name: "mail", conversations: 1 },
    ],
    uncounted: 0,
  });
  expect((await rows("outcomes"))[0]).toMatchObject({ group: "all", resolved_with_staff: "3", no_outcome_known: "4" });

  await admin("DELETE", "/customers/C001");
  expect((await report()).all).toEqual({ ...before.all, outcomes: { ...before.all.outcomes, open: 0, unknown: 5 } });
  expect((await rows("conversation-outcomes")).map(({ conversation }) => conversation)).toEqual(Array(11).fill(""));
});

test("what came before a request that staff closed with no answer does not resolve it", async () => {
  const server = await testDesk({ clock: clockAtNoon() });
  const { resolve, report } = staffOf(server);
  const [refunded, pleased] = [await server.talk("C001"), await server.talk("C002")];
  await refunded.confirm(await refunded.send("Refund", refund(2)));
  await pleased.send("Where is my parcel?", say("It has left."));
  await pleased.post("/rating", { value: "good" });
  expect((await report()).all.outcomes).toMatchObject({ by_assistant: 2 });

  for (const chat of [refunded, pleased]) await chat.send("It has not come", handOff).then(() => resolve(chat));
  const writtenTo = await server.talk("C001");
  await server.admin("POST", `/conversations/${writtenTo.id}/messages`, { text: "Your parcel is late." });
  await writtenTo.send("How late?");
  await resolve(writtenTo);
  expect((await report()).all.outcomes).toMatchObject({ by_assistant: 0, with_staff: 0, unknown: 3 });

  await pleased.post("/rating", { value: "good" });
  expect((await report()).all.outcomes).toMatchObject({ with_staff: 1, unknown: 2 });
});

test("staff's time starts at the hand-off, those who wait are counted apart, and old conversations count the same", async () => {
  const server = await testDesk({ clock: clockAtNoon() });
  const { talk, clock, desk } = server;
  const { answer, resolve, report } = staffOf(server);
  const chats = [];
  for (const _ of Array(5)) chats.push(await talk());
  for (const chat of chats) await chat.send("My parcel is late", say("I am sorry."));
  clock.advance(5 * MINUTE);
  for (const chat of chats) await chat.send("It is still late", handOff);
  for (const [index, minutes] of [10, 20, 60].entries()) {
    clock.advance(minutes * MINUTE);
    await answer(chats[index]);
  }
  clock.advance(5 * MINUTE);
  await resolve(chats[0]);
  await resolve(chats[3]);

  const figures = await report();
  expect(figures.all).toMatchObject({
    handoffs: { answered: 3, unanswered: 1, waiting: 1, waiting_since: "2026-03-02T12:05:00.000Z" },
    first_response: {
      assistant: { count: 5, median_ms: 0 },
      staff: { count: 3, median_ms: 30 * MINUTE, p90_ms: 90 * MINUTE },
    },
    resolution: { by_assistant: { count: 0, median_ms: null }, with_staff: { count: 1, median_ms: 100 * MINUTE } },
  });
  expect((await report("days=2&utc_offset=720")).days).toMatchObject([{ conversations: 0 }, { conversations: 5 }]);

  // As the upgrade leaves them: listed, and not yet read.
  await desk.store.database.write([], async (tx) => {
    await tx.deleteFrom("conversation_facts").execute();
    const listed = chats.map(({ id }) => ({ conversation_id: id }));
    await tx.insertInto("conversation_facts").values(listed).execute();
  });
  await Promise.all([recountRound(desk), recountRound(desk)]);
  expect(await report()).toEqual(figures);
});

test("a drafted recap that staff send is their answer, and the hand-off's receipt is not the assistant's", async () => {
  const server = await testDesk({ clock: clockAtNoon() });
  const chat = await server.talk("C001");
  await chat.send("Refund 5", handOff);
  server.clock.advance(7 * MINUTE);
  const propose = (turn) => turn.call("process_refund", { order_id: "0100", amount: 5 });
  await server.desk.shop.conversation(chat.id).handBackTo(propose, "Sam");
  expect((await staffOf(server).report()).all.first_response).toMatchObject({
    assistant: { count: 0 },
    staff: { count: 1, median_ms: 7 * MINUTE },
  });
});

test("the cost of a resolution includes what silence cost, is for admins, and is unknown without a price", async () => {
  const server = await testDesk({ model: meteredModel("compatible:mine") });
  const [served, silent] = [await server.talk("C001"), await server.talk("C002")];
  await silent.send("Where is my parcel?", say("Let me see."));
  expect((await server.admin("GET", "/resolution-cost")).json).toEqual({ resolved: 0, usd: null, tokens: null });
  await served.confirm(await served.send("Refund", refund(5)));
  expect((await server.admin("GET", "/resolution-cost")).json).toEqual({ resolved: 1, usd: null, tokens: 2200 });
  expect(await staffOf(server).rows("conversation-outcomes")).toMatchObject([{ usd: "unknown" }, { usd: "unknown" }]);

  const priced = await server.replica({ config: { prices: { "compatible:mine": A_CENT_A_CALL } } });
  expect((await priced.admin("GET", "/resolution-cost")).json.usd).toBe(0.02);
  expect(await staffOf(priced).rows("conversation-outcomes")).toMatchObject([{ usd: "0.01" }, { usd: "0.01" }]);
  const agent = await staffMember(server, "Kim");
  const paths = ["/outcomes", "/resolution-cost", "/conversation-outcomes.csv"];
  expect(await Promise.all(paths.map(async (path) => (await agent("GET", path)).status))).toEqual([200, 403, 403]);
});
