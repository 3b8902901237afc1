import { conformanceCases } from "guichet/conformance";
import { expect, test } from "vitest";

/** These faults reach a connector much as the others do, so by default only refunds meet them. */
const NEAR_REPEATS = /^(?!a refund).* when (a 50\d|the connection is cut)/;

/** One test for each case. `skipped` matches those that the connector does not do, and no other may be skipped. */
export function testConformance(harness, skipped?: RegExp) {
  const isFull = process.env.TEST_CONFORMANCE === "full";
  for (const { name, run } of conformanceCases(harness).filter((it) => isFull || !NEAR_REPEATS.test(it.name)))
    test(name, async () => {
      const { status, detail } = await run();
      expect(status, detail).toBe(skipped?.test(name) ? "skipped" : "passed");
    });
}
