import { createRuntime, defineAction, defineAgent } from "guichet";
import { call, say, scriptedModel } from "guichet/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { testBank } from "../support/bank.ts";

test("a trial commits nothing, not even an external action that needs nobody's consent", async () => {
  const rung = [];
  const ring = defineAction({
    name: "ring",
    description: "Rings the bell.",
    input: z.object({}),
    standing: true,
    prepare: () => ({ terms: {}, recap: "Ring the bell." }),
    commit: () => ({ receipt: `Rung ${rung.push("ding")} times.` }),
  });
  const agent = defineAgent({ name: "porter", instructions: "", tools: [ring] });
  const model = scriptedModel([say("Hello."), call("ring")]);
  const runtime = createRuntime({ agents: [agent], model });
  const chat = await runtime.open({ user: "ann" });
  await chat.send("Hello");
  const journal = await chat.events();

  const reply = await runtime.trial.reply(chat.id, { tools: "all", useModel: true });
  const offered = await runtime.trial.call({ agent, user: "ann", language: "en", tool: "ring", args: {} });
  expect([reply.offered, offered]).toMatchObject([{ tool: "ring" }, { tool: "ring" }]);
  expect([rung, await chat.events(), await runtime.intents()]).toEqual([[], journal, []]);
});

test("staff's reply is stopped by a message that they have not read, and never by their own", async () => {
  const bank = testBank();
  const chat = await bank.runtime.open({ user: "ann" });
  await chat.takeOver("Sam", "Hello");
  const seen = (await chat.transcript()).messages.at(-1).id;
  await chat.takeOver("Sam", "Still me", { seen, key: "second" });
  await expect(chat.takeOver("Kim", "Hello too", { seen })).rejects.toMatchObject({ code: "unseen_message" });
  await chat.send("Wait");
  await expect(chat.takeOver("Sam", "Goodbye", { seen })).rejects.toMatchObject({ code: "unseen_message" });
  // An answer that was lost is asked for again, and must still read as sent.
  await chat.takeOver("Sam", "Still me", { seen, key: "second" });
  expect((await chat.transcript()).messages.map(({ text }) => text)).toEqual(["Hello", "Still me", "Wait"]);
});
