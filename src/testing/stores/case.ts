// What the cases of the stores' suite are written with.
import type { JournalEvent, Store } from "../../runtime/index.ts";
import { withSortedKeys } from "../sorted-keys.ts";

export type Subject<Data = unknown> = {
  /** Empty, and used by nothing else. */
  store: Store<Data>;
  /** The same store as another process would open it, on connections of its own. Default: `store`. */
  other?: Store<Data>;
  /** Adds one to a counter in your records, which starts at 0, and returns the new count. */
  count(data: Data): number | Promise<number>;
  /** Called when the case ends, however it ends. */
  close?(): unknown;
};

export type Bench = Required<Omit<Subject, "close">>;
export type Cases = Record<string, (bench: Bench) => Promise<void>>;

export const AT = 1_800_000_000_000;

export function said(text: string): JournalEvent {
  return { type: "said", by: "code", kind: "text", text, at: AT };
}

export function committed(proposal: string): JournalEvent {
  const effect = { id: proposal, tool: "pay", receipt: "Paid.", output: null, pending: false };
  return { type: "committed", proposal, effect, at: AT };
}

export function closed(proposal: string): JournalEvent {
  return { type: "closed", proposal, why: "rejected", at: AT };
}

/** Compares as JSON, in which the order of keys does not matter. */
export function same(what: string, actual: unknown, expected: unknown): void {
  const [got, wanted] = [actual, expected].map((value) => String(JSON.stringify(value, withSortedKeys)));
  if (got !== wanted) throw new Error(`${what}: expected ${wanted?.slice(0, 400)}, but got ${got?.slice(0, 400)}`);
}

/** "stored", or the code of the error, or the error in words if it has no code. */
export function outcomeOf(write: Promise<unknown>): Promise<string> {
  return write.then(
    () => "stored",
    (error) => String(Reflect.get(Object(error), "code") ?? error),
  );
}

/** Runs `work` in a transaction and then throws, which the store must pass on. */
export async function rolledBack(store: Store, work: Parameters<Store["transaction"]>[1]): Promise<void> {
  const failing = store.transaction([], async (transaction) => {
    await work(transaction);
    throw new Error("planned");
  });
  same("a transaction whose work throws", await outcomeOf(failing), "Error: planned");
}

export function nextCount({ other, count }: Bench): Promise<number> {
  return other.transaction([], async ({ data }) => count(data));
}
