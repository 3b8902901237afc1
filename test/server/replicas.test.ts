import { say } from "guichet/testing";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../src/db/database.ts";
import { latch } from "../support/bank.ts";
import { cableTo } from "../support/cable.ts";
import { onPostgres } from "../support/database.ts";
import { follow } from "../support/feed.ts";
import { testDesk } from "../support/server.ts";

const PATIENCE = { timeout: 20_000 };

test("replicas count requests together", async () => {
  const first = await testDesk();
  const chat = await first.talk("C001");
  const sides = [chat, (await first.replica()).resume(chat)];
  const answers = await Promise.all(Array.from({ length: 70 }, (_, index) => sides[index % 2].get()));
  const refused = answers.filter(({ status }) => status === 429);
  expect([refused.length, answers.filter(({ status }) => status === 200).length]).toEqual([10, 60]);
  expect(Number(refused[0].headers.get("retry-after"))).toBeGreaterThan(1);
  expect((await (await first.talk("C001")).get()).status).toBe(200);
});

test("a count starts again when its window ends", async () => {
  const { store } = await testDesk();
  await store.rates.count("key", 200);
  await vi.waitFor(async () => expect(await store.rates.count("key", 60_000)).toSatisfy(isLongWindow), PATIENCE);
  expect(await store.rates.count("key", 60_000)).toMatchObject({ requests: 2 });
  function isLongWindow({ msLeft }) {
    return msLeft > 200;
  }
});

test("a feed shows what was written through another replica", async () => {
  const first = await testDesk();
  const chat = await first.talk("C001");
  const feed = await follow(await first.replica(), chat);
  await chat.send("Hello", say("Good morning."));
  await feed.shows("Good morning.");
});

test("a turn holds no transaction while the model thinks, and the next waits for it on another replica", async () => {
  const first = await testDesk();
  const [chat, second] = [await first.talk("C001"), await first.replica()];
  const [asked, answer] = [latch(), latch()];
  const slow = chat.send("One", async () => {
    asked.open();
    await answer.opened;
    return say("First answer.");
  });
  await asked.opened;
  const next = second.resume(chat).send("Two", say("Second answer."));

  const database = await connect(first.location);
  onTestFinished(() => database.close());
  // This would wait for any transaction that had written to the journal.
  await database.write([], async (tx) => onPostgres && sql`lock table events in exclusive mode nowait`.execute(tx));
  answer.open();
  await Promise.all([slow, next]);
  const { messages } = await chat.transcript();
  expect(messages.map(({ text }) => text)).toEqual(["One", "First answer.", "Two", "Second answer."]);
});

test.runIf(onPostgres)("without its database a server answers 503, then catches up on what it missed", async () => {
  const first = await testDesk();
  const cable = await cableTo(first.location);
  const second = await first.replica({ location: cable.location });
  const chat = await first.talk("C001");
  const feed = await follow(second, chat);
  await chat.send("Hello", say("Before the cut."));
  await feed.shows("Before the cut.");

  cable.cut();
  for (const answer of [
    await second.resume(chat).post("/messages", { text: "Hi" }),
    await second.http("GET", "/healthz"),
  ])
    expect([answer.status, answer.headers.get("retry-after")]).toEqual([503, "1"]);
  await chat.send("Hello?", say("During the cut."));

  await cable.mend();
  await feed.shows("During the cut.");
  await second.resume(chat).send("And now?", say("After the cut."));
  await feed.shows("After the cut.");
});
