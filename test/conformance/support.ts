import { conformanceCases } from "guichet/conformance";
import { expect, test } from "vitest";

/** To keep CI short, only refunds meet every fault. Other changes meet a lost reply and a second desk. */
const ON_DEMAND = /^(?!a refund).* when (?!a reply is lost|two desks)/;

/**
 * One test for each case. `skipped` matches those that the connector does not do, and no other may be skipped.
 * `unaided` matches those in which it must do more than the suite asks, and never need staff.
 */
export function testConformance(harness, { skipped, unaided }: { skipped?: RegExp; unaided: RegExp }) {
  const isFull = process.env.TEST_CONFORMANCE === "full";
  for (const { name, run } of conformanceCases(harness).filter((it) => isFull || !ON_DEMAND.test(it.name)))
    test(name, async () => {
      const { status, detail } = await run();
      expect(status, detail).toBe(skipped?.test(name) ? "skipped" : "passed");
      if (status === "passed" && unaided.test(name)) expect(detail).toContain("and 0 with staff");
    });
}
