import fc from "fast-check";
import { expect, test } from "vitest";
import { draftOf } from "../../src/runtime/journal/draft.ts";

const shop = () => ({
  orders: [1, 2, 3].map((id) => ({ id, left: 10, at: new Date(0) })),
  notes: new Map([["a", { text: "a" }]]),
  seen: new Set(["a"]),
  spare: 1,
});

const EDITS = [
  (data) => data.orders.push({ id: 9, left: 1, at: new Date(1) }),
  (data) => data.orders.shift(),
  (data) => data.orders.reverse(),
  (data) => data.orders[0] && data.orders[0].left--,
  (data) => data.orders[1]?.at.setTime(5),
  (data) => Object.assign(data, { orders: data.orders.filter(({ id }) => id !== 2) }),
  (data) => data.notes.set("b", { about: data.orders[0] }),
  (data) => data.notes.delete("a"),
  (data) => data.seen.add("b"),
  (data) => Object.assign(data, { seen: new Set(data.orders) }),
  (data) => delete data.spare,
];

test("a draft that is written back gives what editing the data itself would", () => {
  const property = fc.property(fc.array(fc.constantFrom(...EDITS)), (edits) => {
    const [data, expected] = [shop(), shop()];
    const { draft, writeBack } = draftOf(data);
    for (const edit of edits) for (const target of [draft, expected]) edit(target);
    expect(data).toEqual(shop());
    writeBack();
    expect(data).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a record that someone holds stays that record, and what they wrote meanwhile stays too", () => {
  const data = shop();
  const [, held] = data.orders;
  const { draft, writeBack } = draftOf(data);
  draft.orders.unshift({ id: 0, left: 0 });
  data.spare = 2;
  held.left = 7;
  writeBack();
  held.left--;
  expect([data.orders.map(({ left }) => left), data.spare]).toEqual([[0, 10, 6, 10], 2]);
});

test.each([
  ["a removal", (list) => list.splice(0, 1), (list) => list.push("cat"), ["ben", "cat"]],
  ["a replacement", (list) => list.splice(0, 1, "dan"), (list) => list.push("cat"), ["dan", "ben", "cat"]],
  ["an addition", (list) => list.push("dan"), (list) => list.shift(), ["ben", "dan"]],
  ["a change in place", (list) => list.fill("dan", 0, 1), (list) => list.fill("cat", 1), ["dan", "cat"]],
])("%s that was made meanwhile survives the draft's change to the same list", (_edit, meanwhile, inDraft, merged) => {
  const list = ["ann", "ben"];
  const { draft, writeBack } = draftOf(list);
  inDraft(draft);
  meanwhile(list);
  writeBack();
  expect(list).toEqual(merged);
});
