import { setImmediate as yieldToOthers } from "node:timers/promises";

const MAX_STEP_MS = 10;

/** Like `map`, but it lets the server answer requests in between. Awaiting SQLite does not, since it never waits. */
export async function mapInSteps<Item, Result>(
  items: readonly Item[],
  make: (item: Item, index: number) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let stepStart = performance.now();
  for (const [index, item] of items.entries()) {
    results.push(await make(item, index));
    if (performance.now() - stepStart < MAX_STEP_MS) continue;
    await yieldToOthers();
    stepStart = performance.now();
  }
  return results;
}
