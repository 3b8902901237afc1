import { setImmediate as yieldToOthers } from "node:timers/promises";
import { BATCH } from "./limits.ts";

/** The server answers requests between two batches. SQLite's calls never wait, so they would not let it. */
export async function* inBatches<T>(items: AsyncIterable<T> | Iterable<T>): AsyncIterable<T[]> {
  let batch: T[] = [];
  for await (const item of items) {
    if (batch.push(item) < BATCH) continue;
    yield batch;
    batch = [];
    await yieldToOthers();
  }
  if (batch.length > 0) yield batch;
}
