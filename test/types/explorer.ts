// How the runtime's context types an exploration, with no annotation.
import { type Agent, createRuntime, memoryStore, type Runtime } from "guichet";
import { explore, type Setup } from "guichet/testing";
import { expectTypeOf } from "vitest";

type Books = { seats: number };
type Seat = { tenant: string; role: "owner" | "viewer" };
declare const billing: Agent<Books, Seat>;
const store = memoryStore<Books>({ seats: 0 });

await explore({
  store,
  runtime: (rig) => createRuntime({ agents: [billing], ...rig }),
  users: [{ user: "ann", context: { tenant: "acme", role: "owner" } }],
  invariants: {
    typed({ after, calls, commits, waiting }) {
      expectTypeOf(after).toEqualTypeOf<Books>();
      expectTypeOf([...calls, ...commits, ...waiting].map(({ context }) => context)).toEqualTypeOf<Seat[]>();
      return undefined;
    },
  },
});

const setup: Setup<Books, Books, undefined, Runtime<Books, Seat>> = {
  store,
  runtime: (rig) => createRuntime({ agents: [billing], ...rig }),
  users: [
    { user: "ann", context: { tenant: "acme", role: "viewer" } },
    // @ts-expect-error There is no such role.
    { user: "ann", context: { tenant: "acme", role: "boss" } },
  ],
};
await explore(setup);
