// A copy of plain data whose changes can be written back into the original, object by object.
// Whoever holds a part of the original goes on holding live data, and what they wrote meanwhile stays.

type Entries = Map<unknown, unknown>;

/** For each object of the copy: the one that it was copied from, and what it held at the time. */
type Origins = Map<unknown, { original: object; before: Entries }>;

export function draftOf<Data>(data: Data): { draft: Data; writeBack(): void } {
  const draft = structuredClone(data);
  const origins: Origins = new Map();
  notePairs(data, draft, origins);
  return { draft, writeBack: () => writeBack(origins) };
}

function notePairs(original: unknown, copy: unknown, origins: Origins): void {
  if (!isObject(original) || !isObject(copy) || origins.has(copy)) return;
  const before = entriesOf(copy);
  origins.set(copy, { original, before });
  // A copy keeps the order of its entries, and a map's keys may be objects too.
  const [originals, copies] = [[...entriesOf(original)].flat(), [...before].flat()];
  for (const [index, part] of copies.entries()) notePairs(originals[index], part, origins);
}

function writeBack(origins: Origins): void {
  const relinked = new Set<unknown>();

  /** A copied object stands for its original. A new one is kept, once it points at originals too. */
  function live(value: unknown): unknown {
    const origin = origins.get(value);
    if (origin) return origin.original;
    if (!isObject(value) || relinked.has(value)) return value;
    relinked.add(value);
    const entries = entriesOf(value);
    if (value instanceof Map || value instanceof Set) value.clear();
    for (const [key, part] of entries) put(value, live(key), live(part));
    return value;
  }

  for (const [copy, { original, before }] of origins) {
    const after = entriesOf(copy);
    const changed = [...after].filter(([key, part]) => !before.has(key) || !Object.is(before.get(key), part));
    const removed = [...before.keys()].filter((key) => !after.has(key));
    if (changed.length === 0 && removed.length === 0) continue;
    if (Array.isArray(original) && Array.isArray(copy)) {
      const merged = mergedList([...before.values()].map(live), copy.map(live), original.splice(0));
      for (const item of merged) original.push(item);
      continue;
    }
    for (const key of removed) remove(original, live(key));
    for (const [key, part] of changed) put(original, live(key), live(part));
  }
}

/** A list that was `before`, with both the draft's changes and those made to the original meanwhile. */
function mergedList(before: unknown[], draft: unknown[], original: unknown[]): unknown[] {
  const isChanged = (list: unknown[], index: number) => !Object.is(list[index], before[index]);
  if (original.length === before.length) {
    if (!original.some((_, index) => isChanged(original, index))) return draft;
    if (draft.length === before.length)
      return draft.map((item, index) => (isChanged(draft, index) ? item : original[index]));
  }
  // Positions have moved, so only what the draft took out and put in can be carried over.
  return [...without(original, without(before, draft)), ...without(draft, before)];
}

/** Each of `taken` removes one equal item. */
function without(items: unknown[], taken: unknown[]): unknown[] {
  const counts = new Map<unknown, number>();
  for (const item of taken) counts.set(item, (counts.get(item) ?? 0) + 1);
  return items.filter((item) => {
    const count = counts.get(item) ?? 0;
    counts.set(item, count - 1);
    return count <= 0;
  });
}

function entriesOf(container: unknown): Entries {
  if (container instanceof Date) return new Map([["time", container.getTime()]]);
  if (container instanceof Map || container instanceof Set) return new Map(container.entries());
  return new Map(Object.entries(Object(container)));
}

function put(container: object, key: unknown, value: unknown): void {
  if (container instanceof Date) container.setTime(Number(value));
  else if (container instanceof Map) container.set(key, value);
  else if (container instanceof Set) container.add(key);
  else Reflect.set(container, String(key), value);
}

function remove(container: object, key: unknown): void {
  if (container instanceof Map || container instanceof Set) container.delete(key);
  else Reflect.deleteProperty(container, String(key));
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}
