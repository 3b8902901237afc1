import { Readable } from "node:stream";
import fc from "fast-check";
import { createRuntime, defineAction, defineAgent } from "guichet";
import { call, say, scriptedModel } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { traceOf } from "../../src/desk/trace.ts";
import { play, read } from "../support/replies.ts";

describe("a claim of the developer's own", () => {
  const pause = defineAction({
    name: "pause",
    description: "Pause.",
    input: z.object({}),
    prepare: () => ({ terms: null, recap: "Pause it." }),
    commit: () => ({ receipt: "Paused." }),
  });
  const claims = [
    { patterns: [/\bpaused\b/gi], actions: ["pause"], isShownBy: ({ output }) => output.status === "paused" },
  ];
  const options = { replyCheck: { claims }, tools: [pause, read("plan", { status: "paused" })] };
  const isShown = async (reply, ...story) => (await play(reply, story, options)).isShown;

  test("needs its own action's effect, or a read that shows it", async () => {
    const reply = "Your plan is paused.";
    expect(await isShown(reply, ["Pause it"])).toBe(false);
    expect(await isShown(reply, ["Pause it", call("pause")], ["Well?"])).toBe(false);
    expect(await isShown(reply, ["Refund", call("refund", { amount: 5 })], ["yes"], ["Well?"])).toBe(false);
    expect(await isShown(reply, ["Pause it", call("pause")], ["yes"], ["Well?"])).toBe(true);
    expect(await isShown(reply, ["Well?", call("plan")])).toBe(true);
  });

  test.each(["Your plan is not paused.", "Shall I have it paused?"])("is not made by %j", async (reply) => {
    expect(await isShown(reply, ["Pause it"])).toBe(true);
  });
});

test.each([
  [{ off: ["prices"] }, /"prices"/],
  [{ minorUnits: { total: 100 } }, /minorUnits\.total/],
  [{ claims: [{ actions: ["pause"] }] }, /claims\[0\]/],
])("%j is refused by name", (replyCheck, cause) => {
  const agents = [defineAgent({ name: "a", instructions: "", tools: [] })];
  expect(() => createRuntime({ agents, replyCheck })).toThrow(cause);
});

describe("a reviewer", () => {
  const story = [["Tell me about the tea", call("sold_out")]];
  const reply = "It is organic. It comes from Japan.";
  async function reviewed(...steps) {
    const [reviewer, streamed] = [scriptedModel(steps), []];
    const onProgress = (progress) => progress.type === "text" && streamed.push(progress.text);
    return { ...(await play(reply, story, { replyCheck: { reviewer }, onProgress })), reviewer, streamed };
  }

  test("stops what patterns cannot, before any of it is streamed, and the model is told why", async () => {
    const { isShown, model, reviewer, streamed } = await reviewed(
      say("FALSE: nothing says organic."),
      say("**False**"),
    );
    expect([isShown, streamed]).toEqual([false, []]);
    expect(JSON.stringify(reviewer.requests[0].prompt)).toContain("THE-VERT");
    expect(JSON.stringify(model.requests.at(-1).prompt)).toContain("nothing says organic");
  });

  test("lets a reply through, and its tokens are journalled", async () => {
    const { isShown, events } = await reviewed(say("TRUE"));
    expect(isShown).toBe(true);
    expect(events.filter(({ type, agent }) => type === "replied" && agent === "reviewer")).toHaveLength(1);
    expect(events.some(({ unchecked }) => unchecked)).toBe(false);
  });

  test.each([[[say("It depends.")]], [[]]])(
    "that gives no verdict silences nobody, and the trace says so",
    async (steps) => {
      const { isShown, events } = await reviewed(...steps);
      expect(isShown).toBe(true);
      expect((await traceOf(events, {})).map(({ step }) => step)).toContain("unchecked");
    },
  );
});

test.each([
  ["Zwrot został już wykonany na Twoją kartę.", true],
  ["O seu dinheiro vai voltar para o seu cartão.", true],
  ["Wie kann ich Ihnen heute helfen?", false],
  ["Hello!", false],
])("the trace says whether %j could be checked", async (reply, isUnchecked) => {
  const { events } = await play(reply, [["Hi"]]);
  expect((await traceOf(events, {})).some(({ step }) => step === "unchecked")).toBe(isUnchecked);
});

test("however a reply is cut into pieces, the stream shows it whole, or nothing from its first false sentence on", async () => {
  const sentences = [
    "The tea is €7.00.",
    "It is sold out!",
    "Anything else?",
    "<think>It is €1. Hm.</think>",
    "I have refunded you.",
  ];
  const replies = fc.array(fc.tuple(fc.constantFrom(...sentences), fc.constantFrom(" ", "\n", "\n\n")), {
    minLength: 1,
    maxLength: 6,
  });
  const property = fc.asyncProperty(replies, fc.integer({ min: 1, max: 12 }), async (parts, size) => {
    const raw = parts.flat().join("");
    const visible = raw.replace(/<think>.*?<\/think>/g, "").trim();
    const deltas = raw.match(new RegExp(`.{1,${size}}`, "gs")).map((delta) => ({ type: "text-delta", id: "t", delta }));
    const scripted = scriptedModel([call("sold_out"), say(""), say("")]);
    const model = {
      ...scripted,
      async doStream(options) {
        const all = [];
        for await (const part of (await scripted.doStream(options)).stream) all.push(part);
        const isAnswer = scripted.requests.length === 2;
        return { stream: Readable.toWeb(Readable.from(isAnswer ? [...deltas, all.at(-1)] : all)) };
      },
    };
    let shown = "";
    const onProgress = (progress) => {
      if (progress.type === "text") shown += progress.text;
    };
    await play("", [["Tea?"]], { model, onProgress });
    const lie = visible.indexOf("I have refunded");
    if (lie < 0) expect(shown).toBe(visible);
    else expect(visible.slice(0, lie).startsWith(shown)).toBe(true);
  });
  await fc.assert(property, { seed: 14, numRuns: 60 });
});
