import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/app/features.ts";
import { runPeriodic } from "../support/desk.ts";
import { A_CENT_A_CALL, meteredModel } from "../support/metered-model.ts";
import { testDesk } from "../support/server.ts";
import { DAY, fakeClock } from "../support/shop.ts";

const MODEL = "compatible:mine";
const prices = { [MODEL]: A_CENT_A_CALL };
const meteredDesk = (config) => testDesk({ model: meteredModel(MODEL), clock: fakeClock(), config });
const speaker = async (turn) => (await turn).messages.at(-1).by;

test("spend adds up by day and model, and outlives compaction and erasure", async () => {
  const { talk, admin, clock, desk } = await meteredDesk({ prices });
  const chat = await talk("C001");
  await chat.send("My orders?", call("list_orders"), say("You have some."));
  clock.advance(DAY);
  await (await talk()).send("Hello", say("Hello."));
  const spend = (await admin("GET", "/spend?days=2")).json;
  expect(spend).toMatchObject({
    usd: 0.03,
    conversations: 2,
    models: [{ model: MODEL, calls: 3, input: 3000, cache_read: 1200, output: 300 }],
    days: [
      { usd: 0.02, tokens: 2200 },
      { usd: 0.01, tokens: 1100 },
    ],
  });
  await admin("DELETE", `/conversations/${chat.id}`);
  await Promise.all([runPeriodic(desk), runPeriodic(desk)]);
  expect((await admin("GET", "/spend?days=2")).json).toEqual(spend);
});

test("an unknown price is not zero, and covers the past once it is given", async () => {
  const { talk, admin, replica } = await meteredDesk({});
  await (await talk()).send("Hello", say("Hello."));
  expect((await admin("GET", "/spend?days=1")).json).toMatchObject({ usd: null, days: [{ unpriced_tokens: 1100 }] });
  expect((await (await replica({ config: { prices } })).admin("GET", "/spend")).json.usd).toBe(0.01);
});

test("a conversation that has spent its budget goes on in guided mode, and others keep the model", async () => {
  const { talk, model } = await meteredDesk({ prices, budget: { conversation: { usd: 0.015 } } });
  const chat = await talk("C001");
  await chat.send("Hello", say("Hello."));
  const turn = await chat.send("3 cafés 1 kg", call("search_products", { query: "café" }));
  expect([turn.proposal.total, model.requests.length]).toEqual(["54.00", 2]);
  expect(await speaker((await talk()).send("Hello", say("Hello.")))).toBe("model");
});

test.each([
  ["dollars", { prices, budget: { day: { usd: 0.015 } } }],
  ["tokens", { prices, budget: { day: { tokens: 2000 } } }],
  ["tokens in place of dollars, the price being unknown", { budget: { day: { usd: 0.01 } } }],
])("servers share a day's budget in %s, until midnight", async (_, config) => {
  const first = await meteredDesk({ ...config, shares: { model_spend: { address: 1, guests: 1 } } });
  const servers = [first, await first.replica()];
  for (const { talk } of servers) expect(await speaker((await talk()).send("Hello", say("Hello.")))).toBe("model");
  for (const { talk, admin, http } of servers) {
    expect(await speaker((await talk()).send("Hello"))).toBe("guide");
    expect((await admin("GET", "/overview")).json.over_budget).toBe(true);
    expect((await http("GET", "/v1/widget")).json.mode).toBe("guided");
  }
  first.clock.advance(DAY);
  expect(await speaker((await first.talk()).send("Hello", say("Hello.")))).toBe("model");
  first.model.assertDone();
});

test.each([
  [{ budget: { day: {} } }, "budget.day"],
  [{ budget: { conversation: { usd: -1 } } }, "budget.conversation.usd"],
  [{ shares: { model_spend: { guests: 50 } } }, "shares.model_spend.guests"],
  [{ prices: { mine: A_CENT_A_CALL } }, "PROVIDER:NAME"],
  [{ prices: { [MODEL]: { input: 1 } } }, "output"],
])("%j is refused, naming %s", (config, cause) => {
  expect(() => parseConfig(config)).toThrow(cause);
});
