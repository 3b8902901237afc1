import type { Subject } from "./case.ts";
import { JOURNAL_CASES } from "./journal.ts";
import { ORDER_CASES } from "./order.ts";
import { PENDING_CASES } from "./pending.ts";
import { RUNTIME_CASES } from "./runtime.ts";

/**
 * The cases that a `Store` has to pass, for any test runner or none. Each calls `open` for an empty store, and throws
 * if it fails: `for (const { name, run } of storeTests(open)) test(name, run)`.
 */
export function storeTests<Data>(
  open: () => Subject<Data> | Promise<Subject<Data>>,
): { name: string; run(): Promise<void> }[] {
  const cases = { ...JOURNAL_CASES, ...ORDER_CASES, ...PENDING_CASES, ...RUNTIME_CASES };
  return Object.entries(cases).map(([name, play]) => ({
    name,
    async run() {
      const subject: Subject = await open();
      const { store, other = store } = subject;
      try {
        await play({ store, other, count: (data) => subject.count(data) });
      } finally {
        await subject.close?.();
      }
    },
  }));
}
