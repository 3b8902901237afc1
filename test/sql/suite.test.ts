// The stores' suite itself: the memory store passes it, and each flaw that is planted in that store fails it.
import { memoryStore } from "guichet";
import { storeTests } from "guichet/testing";
import { expect, test } from "vitest";

const count = (data) => ++data.count;
const sound = () => ({ store: memoryStore({ count: 0 }), count });

for (const { name, run } of storeTests(sound)) test(`the memory store: ${name}`, run);

const rewriting = (change) => (store) => ({ append: (id, at, events) => store.append(id, at, events.map(change)) });

/** What is wrong, the case that must notice, and the methods that replace the store's. */
const FLAWS = [
  ["drops NUL", /as they were/, rewriting((event) => ({ ...event, text: event.text.replace("\0", "") }))],
  ["ignores `from`", /as they were/, (store) => ({ read: (id) => store.read(id) })],
  [
    "ignores the position",
    /two writers/,
    (store) => ({ append: async (id, _at, events) => store.append(id, (await store.read(id)).length, events) }),
  ],
  [
    "has no rollback",
    /rolls data|commit that refuses/,
    (store) => ({ transaction: (_locks, work) => work({ data: store.data, append: store.append }) }),
  ],
  [
    "commits the journal without the data",
    /commits data|recap is confirmed|approval waits/,
    (store) => ({
      transaction: (locks, work) => store.transaction(locks, (tx) => work({ ...tx, data: { count: 0 } })),
    }),
  ],
  ["takes no locks", /share/, (store) => ({ transaction: (_locks, work) => work(store) })],
  ["lets turns overlap", /overlaps turns/, () => ({ exclusive: (_id, work) => work() })],
  ["lists newest first", /approvals that/, (store) => ({ approvals: async () => (await store.approvals()).reverse() })],
  [
    "forgets a decided approval",
    /approvals that/,
    (store) => ({ approval: async (id) => (await store.approvals()).find((it) => it.id === id) }),
  ],
  ["has no intents", /by its locks/, () => ({ intents: undefined })],
  ["finds intents of any lock", /by its locks/, (store) => ({ intents: () => store.intents() })],
  ["grants a held lock", /lock is held/, rewriting((event) => ({ ...event, locks: [] }))],
  ["restores nothing", /^snapshot/, () => ({ snapshot: async () => async () => {} })],
];

test.each(FLAWS)("the suite fails a store that %s", async (_flaw, noticedBy, plant) => {
  const flawed = () => {
    const { store } = sound();
    const planted = plant(store);
    return { store: new Proxy(store, { get: (_, name) => (name in planted ? planted : store)[name] }), count };
  };
  const cases = storeTests(flawed).filter(({ name }) => noticedBy.test(name));
  expect(cases).not.toEqual([]);
  for (const { name, run } of cases)
    await expect(run(), name).rejects.toThrow(/expected .* but got|has no `intents`|someone else wrote/);
});
