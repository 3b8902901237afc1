// What a tool's handlers are told, with no annotation. The files here are compiled against the built package, never run.
import { type Action, defineAction, defineFinding, defineRead, type Read, refuse, toolsFor } from "guichet";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const about = { name: "tool", description: "A tool." };
const noInput = { ...about, input: z.object({}) };
const input = z.object({ id: z.string(), count: z.number().default(1), day: z.string().transform(Date.parse) });
type Args = { id: string; count?: number | undefined; day: string };
type Parsed = { id: string; count: number; day: number };

// Handlers and gates get the parsed input. The tool's type keeps what a caller sends, and the output without refusals.
const read = defineRead({
  ...about,
  input,
  requires: [
    {
      finding: defineFinding("known"),
      about(call) {
        expectTypeOf(call.input).toEqualTypeOf<Parsed>();
        return call.input.id;
      },
    },
  ],
  async run(parsed) {
    expectTypeOf(parsed).toEqualTypeOf<Parsed>();
    return parsed.count > 0 ? { left: parsed.count } : refuse("none", "There is none.");
  },
  shows(output) {
    expectTypeOf(output).toEqualTypeOf<{ left: number }>();
    return [];
  },
});
expectTypeOf(read).toEqualTypeOf<Read<unknown, Args, { left: number }>>();

// @ts-expect-error The schema of the output must fit what `run` returns.
defineRead({ ...noInput, output: z.string(), run: () => 1 });

// The terms go from `prepare` to `commit` and `hold`.
const action = defineAction({
  ...about,
  input,
  prepare(parsed) {
    expectTypeOf(parsed).toEqualTypeOf<Parsed>();
    return parsed.count > 0 ? { terms: { cents: parsed.count }, recap: "Pay?" } : refuse("none", "There is none.");
  },
  hold(terms) {
    expectTypeOf(terms).toEqualTypeOf<{ cents: number }>();
  },
  async commit(terms, { key }) {
    expectTypeOf(terms).toEqualTypeOf<{ cents: number }>();
    expectTypeOf(key).toEqualTypeOf<string>();
    return { receipt: "Paid.", output: { paid: terms.cents } };
  },
});
expectTypeOf(action).toEqualTypeOf<Action<unknown, Args, { cents: number }, { paid: number }>>();

defineAction({
  ...noInput,
  prepare: () => ({ terms: { cents: 1 }, recap: "Pay?" }),
  // @ts-expect-error `commit` cannot ask for other terms than `prepare` gives.
  commit: (terms: { euros: number }) => ({ receipt: `Paid ${terms.euros}.` }),
});

// `user` may be null only where guests may be let in.
defineRead({ ...noInput, run: (_, { user }) => expectTypeOf(user).toEqualTypeOf<string>() });
defineRead({ ...noInput, guests: false, run: (_, { user }) => expectTypeOf(user).toEqualTypeOf<string>() });
defineRead({ ...noInput, guests: true, run: (_, { user }) => expectTypeOf(user).toEqualTypeOf<string | null>() });

declare const isOpen: boolean;
defineRead({ ...noInput, guests: isOpen, run: (_, { user }) => expectTypeOf(user).toEqualTypeOf<string | null>() });

defineAction({
  ...noInput,
  guests: true,
  prepare: (_, { user }) => ({ terms: expectTypeOf(user).toEqualTypeOf<string | null>(), recap: "Go on?" }),
  commit: (_, { user }) => ({ receipt: "Done.", output: expectTypeOf(user).toEqualTypeOf<string | null>() }),
});

// `data` is unknown, unless the tool comes from `toolsFor`.
type Bank = { balance: number };
defineRead({ ...noInput, run: (_, { data }) => expectTypeOf(data).toBeUnknown() });
toolsFor<Bank>().defineRead({ ...noInput, run: (_, { data }) => expectTypeOf(data).toEqualTypeOf<Bank>() });
toolsFor<Bank>().defineAction({
  ...noInput,
  prepare: (_, { data }) => ({ terms: expectTypeOf(data).toEqualTypeOf<Bank>(), recap: "Go on?" }),
  commit(_, { data, user }) {
    expectTypeOf(data).toEqualTypeOf<Bank>();
    expectTypeOf(user).toEqualTypeOf<string>();
    return { receipt: "Done." };
  },
});
