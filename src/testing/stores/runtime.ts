// A real runtime on the store. A new runtime on the other handle stands for a restart.
import { createRuntime, defineAgent, type Runtime, refuse, type Store, toolsFor } from "../../runtime/index.ts";
import { call, scriptedModel } from "../scripted-model.ts";
import { type Bench, type Cases, nextCount, same } from "./case.ts";

const jsonSchema = () => ({ type: "object", properties: {} });
const NO_INPUT = {
  "~standard": {
    version: 1,
    vendor: "guichet",
    validate: () => ({ value: {} }),
    jsonSchema: { input: jsonSchema, output: jsonSchema },
  },
} as const;

type Traits = { approval?: string; refuses?: boolean };

export const RUNTIME_CASES: Cases = {
  async "a recap is confirmed after a restart, and commits once however often it is confirmed"(bench) {
    const { conversation, proposal, restart } = await proposed(bench, {});
    const confirm = (store: Store) => restart(store).conversation(conversation).confirm(proposal);
    await Promise.allSettled([bench.other, bench.store, bench.other].map(confirm));
    same("commits in the journal", await commitsIn(bench.store, conversation), 1);
    same("the next count", await nextCount(bench), 2);
  },

  async "an approval waits through a restart, and then commits"(bench) {
    const { conversation, proposal, restart } = await proposed(bench, { approval: "It is a lot." });
    await restart(bench.store).conversation(conversation).confirm(proposal);
    const runtime = restart(bench.other);
    const waiting = async () => (await runtime.approvals()).map(({ id }) => id);
    same("what waits", await waiting(), [proposal]);
    await runtime.approve(proposal, "Bo");
    same("what waits afterwards", await waiting(), []);
    same("commits in the journal", await commitsIn(bench.store, conversation), 1);
    same("the next count", await nextCount(bench), 2);
  },

  async "a commit that refuses leaves nothing of what it wrote"(bench) {
    const { conversation, proposal, restart } = await proposed(bench, { refuses: true });
    await restart(bench.other).conversation(conversation).confirm(proposal);
    same("commits in the journal", await commitsIn(bench.store, conversation), 0);
    same("the next count", await nextCount(bench), 1);
  },
};

async function proposed({ store, count }: Bench, { approval, refuses }: Traits) {
  const action = toolsFor<unknown>().defineAction({
    name: "count",
    description: "Adds one to the counter.",
    input: NO_INPUT,
    prepare: () => ({ terms: {}, recap: "Add one?", approval }),
    async commit(_terms, { data }) {
      await count(data);
      return refuses ? refuse("planned", "Not today.") : { receipt: "Added." };
    },
  });
  const agents = [defineAgent({ name: "counter", instructions: "Count.", tools: [action] })];
  const restart = (store: Store): Runtime =>
    createRuntime({ agents, store, model: scriptedModel([call("count", {})]) });
  const chat = await restart(store).open({ user: "ann" });
  const { proposal } = await chat.send("Add one, please.");
  if (!proposal) throw new Error("the first turn ended without a recap");
  return { conversation: chat.id, proposal: proposal.id, restart };
}

async function commitsIn(store: Store, conversation: string): Promise<number> {
  return (await store.read(conversation)).filter(({ type }) => type === "committed").length;
}
