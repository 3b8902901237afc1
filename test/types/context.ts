// How the type of a conversation's context reaches tools, gates, hooks, agents and runs, with no annotation.
import {
  type Agent,
  agentTool,
  type CommitContext,
  createRuntime,
  type Done,
  defineAgent,
  defineFinding,
  defineRead,
  type Gate,
  type Hook,
  type HookCall,
  memoryStore,
  type ReadContext,
  type Runtime,
  type ToolContext,
  toolsFor,
} from "guichet";
import { toolbox } from "guichet/mcp";
import { expectTypeOf } from "vitest";
import { z } from "zod";

type Books = { seats: Record<string, number> };
type Seat = { tenant: string; role: "owner" | "viewer" };

const about = { description: "A tool.", input: z.object({}) };
const typed = toolsFor<Books, Seat>();
const anyonesGate: Gate = { finding: defineFinding("known"), about: ({ user }) => user };
const whoIs = ({ user }: ToolContext<Books>) => user;

const seats = typed.defineRead({
  ...about,
  name: "seats",
  when: (context) => context.role === "owner",
  requires: [anyonesGate, { finding: defineFinding("active"), about: ({ context }) => context.tenant }],
  run(_, told) {
    expectTypeOf(told.context).toEqualTypeOf<Seat>();
    return { seats: told.data.seats[told.context.tenant] ?? 0, by: whoIs(told) };
  },
});

// Handlers can be written apart, with the exported types.
const countSeats = (_: unknown, { data, context }: ReadContext<Books, string, Seat>) => data.seats[context.tenant];
function addSeat(_: null, { data, context, key }: CommitContext<Books, string, Seat>): Done<{ id: string }> {
  data.seats[context.tenant] = 1;
  return { receipt: "Added.", output: { id: key } };
}
const count = typed.defineRead({ ...about, name: "count", run: countSeats });
const add = typed.defineAction({
  ...about,
  name: "add",
  prepare: () => ({ terms: null, recap: "Add?" }),
  commit: addSeat,
});

// Tools that need no context mix with those that do, and the agent needs what any of them needs.
const time = defineRead({ ...about, name: "time", run: (_, { now }) => now });
const helper = defineAgent({ name: "helper", instructions: "Help.", tools: [count] });
const billing = defineAgent({
  name: "billing",
  instructions: ({ tenant }) => `You work for ${tenant}.`,
  tools: [seats, add, agentTool(helper, { ...about, when: ({ role }) => role === "owner" })],
});
expectTypeOf(billing).toEqualTypeOf<Agent<Books, Seat>>();
const mixed = defineAgent({ name: "mixed", instructions: ({ role }) => role, tools: [time, seats] });
const plain = defineAgent({ name: "plain", instructions: "Help.", tools: [time] });

const audit: Hook = { before: (call: HookCall) => void call.tool };
const runtime = createRuntime({
  agents: [billing, plain, mixed],
  store: memoryStore<Books>({ seats: {} }),
  hooks: [
    audit,
    {
      before: ({ context }) => void expectTypeOf(context).toEqualTypeOf<Seat>(),
      message: (text, { context }) => `${context.tenant}: ${text}`,
    },
  ],
});
const alone = createRuntime({ agents: [billing], store: memoryStore<Books>({ seats: {} }) });
expectTypeOf(alone).toEqualTypeOf<Runtime<Books, Seat>>();

const context = { tenant: "acme", role: "owner" } as const;
await runtime.open({ user: "ann", context, agent: plain });
// @ts-expect-error The context is missing.
await runtime.open({ user: "ann" });
// @ts-expect-error There is no such role.
await runtime.open({ user: "ann", context: { tenant: "acme", role: "boss" } });
// @ts-expect-error A run needs one too.
await runtime.coordinate({}, async () => null);
for (const approval of await runtime.approvals()) expectTypeOf(approval.context).toEqualTypeOf<Seat>();
expectTypeOf(alone).toExtend<Runtime<Books>>();
toolbox(runtime, { user: "ann", context, agent: billing });
// @ts-expect-error The context is misspelt.
toolbox(runtime, { user: "ann", context: { tennant: "acme", role: "owner" } });
expectTypeOf((await runtime.conversation("c").transcript()).context).toEqualTypeOf<Seat | undefined>();

// What is registered later may need no more than the runtime's context.
runtime.register(time, { agent: billing });
runtime.register(count);
const regional = toolsFor<Books, { region: string }>().defineRead({ ...about, name: "regional", run: () => null });
// @ts-expect-error The runtime's context has no region.
runtime.register(regional);

await runtime.coordinate({ context }, async (run) => {
  run.grant(add, { scope: null, covers: () => true });
  await run.caller(billing)(seats, {});
  expectTypeOf(run.effects(add).map(({ output }) => output)).toEqualTypeOf<{ id: string }[]>();

  // Structured output has the type that its schema gives after parsing.
  const work = await run.delegate(helper, "Sort this", { output: z.object({ day: z.string().transform(Date.parse) }) });
  expectTypeOf(work.output).toEqualTypeOf<{ day: number } | undefined>();
});
