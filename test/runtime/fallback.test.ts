import { call, say, scriptedModel } from "guichet/testing";
import { describe, expect, test, vi } from "vitest";
import { never, testBank } from "../support/bank.ts";

const down = (status, more) => ({ failure: { status, ...more } });
const guide = (turn) => turn.say("From the guide.");

/** How long a turn takes, on timers that do not really wait. */
async function timed(bank, ...steps) {
  vi.useFakeTimers();
  try {
    const chat = await bank.restart({ clock: {} }).open({ user: "ann" });
    bank.model.play(...steps);
    const [start, sending] = [Date.now(), chat.send("Hello")];
    await vi.runAllTimersAsync();
    return { reply: (await sending).reply, seconds: (Date.now() - start) / 1000 };
  } finally {
    vi.useRealTimers();
  }
}

describe("a model that hangs", () => {
  const spare = () => scriptedModel([say("From the fallback.")]);

  test.each([
    [{}, 45],
    [{ modelMs: 200_000 }, 60],
    [{ firstTokenMs: 10_000 }, 10],
  ])("leaves the fallback time to answer, with the limits %j", async (limits, seconds) => {
    const bank = testBank({ fallback: spare(), limits });
    expect(await timed(bank, never, never)).toEqual({ reply: "From the fallback.", seconds });
  });

  test("gives way to the guide, even when the fallback hangs until the turn's end", async () => {
    const bank = testBank({ fallback: scriptedModel([never]), guide });
    expect([await timed(bank, never), bank.tickets()]).toEqual([{ reply: "From the guide.", seconds: 90 }, []]);
  });

  test("is tried again when nobody else can answer", async () => {
    const chat = await testBank({ limits: { firstTokenMs: 5 } }).talk();
    expect((await chat.ask("Hello", never, say("Hello."))).reply).toBe("Hello.");
  });
});

describe("the limit on the first token", () => {
  /** Streams these parts, one every 4 s. */
  function trickling(...parts) {
    const finish = {
      type: "finish",
      finishReason: { unified: "stop" },
      usage: { inputTokens: {}, outputTokens: {} },
    };
    const left = [...parts, finish];
    const pull = async (stream) => {
      await new Promise((resolve) => setTimeout(resolve, 4000));
      left.length > 0 ? stream.enqueue(left.shift()) : stream.close();
    };
    return { ...scriptedModel(), doStream: async () => ({ stream: new ReadableStream({ pull }) }) };
  }
  const word = { type: "text-delta", id: "1", delta: "Hello " };
  const limits = { firstTokenMs: 10_000 };

  test("does not cut a slow reply that has begun", async () => {
    const bank = testBank({ model: trickling(word, word, word, word), guide, limits });
    expect((await timed(bank)).reply).toBe("Hello Hello Hello Hello");
  });

  test("is not met by a server that only opens its stream", async () => {
    const opening = [{ type: "stream-start" }, { type: "response-metadata" }];
    const bank = testBank({ model: trickling(...opening, word), guide, limits });
    expect((await timed(bank)).reply).toBe("From the guide.");
  });
});

test.each([
  [400, "From the model."],
  [413, "From the model."],
  [401, "From the fallback."],
])("after one conversation's %i, the next is answered: %s", async (status, reply) => {
  const bank = testBank({ fallback: scriptedModel(Array(2).fill(say("From the fallback."))) });
  expect((await (await bank.talk()).ask("Hello", down(status))).reply).toBe("From the fallback.");
  expect((await (await bank.talk("ben")).ask("Hello", say("From the model."))).reply).toBe(reply);
});

test("the wait that Gemini states in its body is obeyed", async () => {
  const details = [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "7.5s" }];
  const bank = testBank();
  const before = bank.clock.now();
  await (await bank.talk()).ask("Hello", down(429, { body: JSON.stringify({ error: { details } }) }), say("Hello."));
  expect(bank.clock.now() - before).toBe(7500);
});

test.each([
  ["text", say("word ".repeat(20_000))],
  ["reasoning", { ...say("Hello."), reasoning: "word ".repeat(20_000) }],
  ["arguments", call("balance", { note: "word ".repeat(20_000) })],
])("a reply with far more %s than was asked for is neither stored nor asked for again", async (_part, step) => {
  for (const limits of [{}, { firstTokenMs: 60_000 }]) {
    const bank = testBank({ guide, limits });
    const chat = await bank.talk();
    expect((await chat.ask("Hello", step)).reply).toBe("From the guide.");
    expect([JSON.stringify(await chat.events()).includes("word word"), bank.model.requests.length]).toEqual([false, 1]);
  }
});

test("no blank text goes back to the model", async () => {
  const bank = testBank();
  await (await bank.talk()).ask("Balance?", { ...call("balance"), text: "\n\n" }, say("You have €100."));
  const parts = bank.model.requests[1].prompt.flatMap(({ content }) => content);
  expect(parts.filter(({ type }) => type === "text").map(({ text }) => text)).toEqual(["Balance?"]);
});
