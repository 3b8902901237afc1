import { sleep } from "../../base/sleep.ts";
import type { Store } from "../../runtime/index.ts";
import { type Bench, type Cases, outcomeOf, said, same } from "./case.ts";

const ODD_LOCK = "nul \0, half \ud83d";

export const ORDER_CASES: Cases = {
  "never overlaps transactions that share a lock, in whatever order": (bench) =>
    neverOverlaps(bench, (store, index, work) => store.transaction(index % 2 ? ["a", "b"] : ["b", "a", "b"], work)),

  "never overlaps transactions that share only one of their locks": (bench) =>
    neverOverlaps(bench, (store, index, work) => store.transaction([`a${index}`, ODD_LOCK, `z${index}`], work)),

  "never overlaps turns of one conversation": (bench) =>
    neverOverlaps(bench, (store, _index, work) => store.exclusive("c", work)),

  async "lets a turn write, and holds up neither staff nor other conversations"({ store, other }) {
    const result = await store.exclusive("c", async () => {
      await store.transaction(["a"], ({ append }) => append("c", 0, [said("turn")]));
      await other.append("c", 1, [{ type: "handed_off", staff: "Ann", at: 1 }]);
      return other.exclusive("d", async () => (await store.read("c")).length);
    });
    same("what the turn returns", result, 2);
  },

  async "frees a conversation whose turn throws"({ store, other }) {
    const failing = store.exclusive("c", () => Promise.reject(new Error("planned")));
    same("a turn that throws", await outcomeOf(failing), "Error: planned");
    same("the next turn", await other.exclusive("c", async () => "ran"), "ran");
  },
};

async function neverOverlaps(
  { store, other }: Bench,
  run: (store: Store, index: number, work: () => Promise<void>) => Promise<void>,
): Promise<void> {
  const seen: number[] = [];
  let inside = 0;
  async function work(): Promise<void> {
    seen.push(++inside);
    await sleep(15);
    inside--;
  }
  // The first round opens connections, which may keep the writers apart by chance.
  for (const _round of [1, 2]) await Promise.all([store, other, store, other].map((it, index) => run(it, index, work)));
  same("how many were inside as each came in", seen, Array(8).fill(1));
}
