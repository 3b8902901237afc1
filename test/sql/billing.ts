// A small agent on a table of its own. The frozen fixtures hold its conversations, so its names and terms stay as they are.
import { createRuntime, defineAgent, toolsFor } from "guichet";
import { call, scriptedModel } from "guichet/testing";
import { z } from "zod";
import { run } from "./support.ts";

const credit = toolsFor().defineAction({
  name: "credit",
  description: "Credits an account.",
  input: z.object({ cents: z.int() }),
  prepare: ({ cents }) => ({ terms: { cents }, recap: "Credit it?", approval: cents > 100 ? "Large." : undefined }),
  async commit({ cents }, { data }) {
    await run(data, `update counter set n = n + ${cents}`);
    return { receipt: "Credited." };
  },
});
export const agents = [defineAgent({ name: "billing", instructions: "Help.", tools: [credit] })];

export function billingOn(store, ...amounts) {
  const model = scriptedModel(amounts.map((cents) => call("credit", { cents })));
  return createRuntime({ agents, store, model, clock: { now: () => 1_800_000_000_000 } });
}
