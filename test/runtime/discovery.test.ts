import { createRuntime, defineAgent, memoryStore, toolSearch } from "guichet";
import { call, say, scriptedModel } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { balance, pay, read } from "../support/bank.ts";

const catalogue = [
  { name: "getWeatherForecast", description: "Tells what the next days will bring." },
  { name: "rembourser_commande", description: "Effectue le remboursement d'un achat.", category: "billing" },
  { name: "airqualityindex", description: "Pollution by city." },
  { name: "convert", description: "Changes one unit to another.", examples: ["how many miles is that"] },
  {
    name: "geocode",
    description: "Gives coordinates.",
    parameters: { properties: { zip: { description: "A postal code" } } },
  },
  { name: "invoice", description: "Sends the invoice for a purchase.", category: "billing" },
];

describe("search", () => {
  const search = toolSearch(catalogue);

  test.each([
    ["weather in Paris", "getWeatherForecast"],
    ["je veux être remboursé", "rembourser_commande"],
    ["is the air quality good?", "airqualityindex"],
    ["5 km in miles", "convert"],
    ["postal codes", "geocode"],
    ["my invoces", "invoice"],
  ])("%j finds %s first", async (query, name) => {
    expect((await search(query))[0].name).toBe(name);
  });

  test("can keep to a category, and returns nothing rather than anything", async () => {
    expect((await search("weather invoice", { category: "billing" })).map(({ name }) => name)).toEqual(["invoice"]);
    expect([await search("zzzz"), await search("")]).toEqual([[], []]);
  });

  test("with embeddings finds what shares no word, and embeds the tools once", async () => {
    const batches = [];
    const doEmbed = async ({ values }) => {
      batches.push(values.length);
      return { embeddings: values.map((text) => (/umbrella|Weather/.test(text) ? [3, 0] : [0, 2])) };
    };
    const hybrid = toolSearch(catalogue, { maxEmbeddingsPerCall: 4, doEmbed });
    for (const _time of [1, 2]) expect((await hybrid("umbrella"))[0].name).toBe("getWeatherForecast");
    expect(batches.sort()).toEqual([1, 1, 4, 4, 4]);
  });
});

describe("an agent with discoverable tools", () => {
  async function talk(options = {}) {
    const vault = read("open_vault", () => "gold", { description: "Pay from the vault." });
    const filler = Array.from({ length: 50 }, (_, n) => read(`report_${n}`, () => n, { input: z.object({}) }));
    const agents = [
      defineAgent({ name: "teller", instructions: "", tools: [balance], discoverable: [...filler, pay], ...options }),
      defineAgent({ name: "manager", instructions: "", tools: [vault] }),
    ];
    const [model, store] = [scriptedModel(), memoryStore({ balances: { ann: 100 }, fee: 0, holds: {}, payments: [] })];
    return { model, store, chat: await createRuntime({ agents, store, model }).open({ user: "ann" }) };
  }
  const finding = call("find_tools", { query: "pay somebody" });

  test("starts with few, finds the rest within its role, and still needs consent", async () => {
    const { model, store, chat } = await talk();
    model.play(
      finding,
      call("use_tool", { name: "open_vault", args: {} }),
      call("use_tool", { name: "pay", args: { to: "cat", amount: 5 } }),
    );
    const { proposal } = await chat.send("Pay the cat");
    expect(new Set(model.requests.map(({ tools }) => tools.join()))).toEqual(new Set(["balance,find_tools,use_tool"]));
    expect(JSON.stringify(model.requests[1].prompt.at(-1))).toContain("Pay someone");
    expect(JSON.stringify(model.requests[2].prompt)).not.toMatch(/from the vault|gold/);
    expect([proposal.tool, store.data.payments]).toEqual(["pay", []]);
  });

  test("falls back on words when the embedding server is down", async () => {
    const { model, chat } = await talk({
      embeddings: { maxEmbeddingsPerCall: 10, doEmbed: () => Promise.reject(new Error("down")) },
    });
    model.play(finding, say("Found."));
    await chat.send("Pay the cat");
    expect(JSON.stringify(model.requests[1].prompt.at(-1))).toContain("Pay someone");
  });
});
