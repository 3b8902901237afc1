import { type Cases, nextCount, outcomeOf, rolledBack, said, same } from "./case.ts";

export const JOURNAL_CASES: Cases = {
  async "gives events back as they were, from any position"({ store, other }) {
    const events = [said("a'); drop table events; --"), said("nul \0, half \ud83d, whole 😀"), said('{"a_b":1}')];
    await store.append("c", 0, events);
    await store.append("C", 0, [said("another")]);
    same("the whole journal", await other.read("c"), events);
    same("from position 1", await other.read("c", 1), events.slice(1));
    same("from its end", await other.read("c", 3), []);
    same("an unknown conversation", await other.read("none"), []);
  },

  async "keeps the order of more events than a statement has parameters"({ store, other }) {
    const events = Array.from({ length: 11_000 }, (_, index) => said(String(index)));
    await store.append("c", 0, events);
    same("the journal", await other.read("c"), events);
  },

  async "lets one of two writers at a position win, and allows no gap"({ store, other }) {
    for (const position of [0, 1]) {
      const outcomes = await Promise.all([store, other].map((it) => outcomeOf(it.append("c", position, [said("x")]))));
      same(`two writers at position ${position}`, outcomes.sort(), ["stale_write", "stored"]);
    }
    same("a write past the end", await outcomeOf(store.append("c", 3, [said("x")])), "stale_write");
    same("a write before the end", await outcomeOf(store.append("c", 1, [said("x"), said("y")])), "stale_write");
    same("a write to an unknown conversation", await outcomeOf(store.append("d", 1, [said("x")])), "stale_write");
    same("the journal", await other.read("c"), [said("x"), said("x")]);
  },

  async "commits data and journal together"(bench) {
    const result = await bench.store.transaction(["a"], async ({ data, append }) => {
      await append("c", 0, [said("first")]);
      await append("c", 1, [said("second")]);
      return [await bench.count(data), await bench.count(data)];
    });
    same("what the transaction returns", result, [1, 2]);
    same("the journal", await bench.other.read("c"), [said("first"), said("second")]);
    same("the next count", await nextCount(bench), 3);
  },

  async "rolls data and journal back together"(bench) {
    await rolledBack(bench.store, async ({ data, append }) => {
      await bench.count(data);
      await append("c", 0, [said("x")]);
    });
    const stale = bench.store.transaction([], async ({ data, append }) => {
      await bench.count(data);
      await append("c", 1, [said("x")]);
    });
    same("a stale write in a transaction", await outcomeOf(stale), "stale_write");
    same("the journal", await bench.other.read("c"), []);
    same("the next count", await nextCount(bench), 1);
  },

  async "snapshot: restores data and journals, more than once and in any order"(bench) {
    const { store } = bench;
    await store.append("c", 0, [said("before")]);
    const restoreFirst = await store.snapshot();
    await store.append("c", 1, [said("after")]);
    await nextCount(bench);
    const restoreSecond = await store.snapshot();
    for (const _round of [1, 2]) {
      await restoreFirst();
      same("the first journal", await store.read("c"), [said("before")]);
      same("the first count", await nextCount(bench), 1);
      await store.append("c", 1, [said("again")]);
      await store.append("new", 0, [said("x")]);
      await restoreSecond();
      same("the second journal", await store.read("c"), [said("before"), said("after")]);
      same("a later journal", await store.read("new"), []);
      same("the second count", await nextCount(bench), 2);
    }
  },
};
