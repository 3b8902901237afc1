// `guichet/conformance`: the cases that a connector to a shop platform has to pass, for any test runner or none.
import { Bench } from "./bench.ts";
import { EFFECT_CASES } from "./cases/effects.ts";
import { STAFF_CASES } from "./cases/staff.ts";
import { SYNC_CASES } from "./cases/sync.ts";
import { WEBHOOK_CASES } from "./cases/webhooks.ts";
import { type ConformanceHarness, checkHarness } from "./harness.ts";
import { Failure, Skip } from "./verdict.ts";

export type { ConformanceHarness };

export interface ConformanceCase {
  name: string;
  /** Throws if the case fails. `detail` says what was tried, or why it was skipped. */
  run(): Promise<{ status: "passed" | "skipped"; detail: string }>;
}

/**
 * These place orders and move money on the platform, so they are for a test shop only. Run them one at a time.
 * A harness that has to be set up first can be given as a function, which is called at the start of each case.
 */
export function conformanceCases<Order extends { number: string }>(
  harness: ConformanceHarness<Order> | (() => ConformanceHarness<Order> | Promise<ConformanceHarness<Order>>),
): ConformanceCase[] {
  return Object.entries({ ...SYNC_CASES, ...WEBHOOK_CASES, ...EFFECT_CASES, ...STAFF_CASES }).map(([name, play]) => ({
    name,
    async run() {
      const bench = new Bench(checkHarness(typeof harness === "function" ? await harness() : harness));
      try {
        await bench.open();
        return { status: "passed", detail: await play(bench) };
      } catch (error) {
        if (error instanceof Skip) return { status: "skipped", detail: error.message };
        if (error instanceof Failure && bench.lastLogged) error.message += ` Guichet last logged: ${bench.lastLogged}`;
        throw error;
      } finally {
        await bench.close();
      }
    },
  }));
}
