// The explorer must be able to fail. Each test takes one guard out of the real shop, and runs what `guichet check` runs.
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/database.ts";
import { FAULTS, plant } from "./faults.ts";

async function checkWith({ edits, tools, policy }) {
  const dist = plant(edits, scratchFolder());
  const { openScratchStore } = await import(`${dist}/db/scratch.js`);
  const { importRecords } = await import(`${dist}/import/index.js`);
  const { parsePolicy } = await import(`${dist}/shop/policy.js`);
  const { setUpShop } = await import(`${dist}/eval/check/setup.js`);
  const { explore } = await import(`${dist}/testing/index.js`);
  const store = await openScratchStore();
  onTestFinished(() => store.close());
  const load = (kind, records) => importRecords(store, kind, records);
  return explore(await setUpShop({ store, load, policy: parsePolicy(policy), tools }), { bail: true, walks: 0 });
}

test.each(Object.entries(FAULTS))(
  "a shop without this guard is caught: %s",
  async (_name, { rule, steps, ...fault }) => {
    const { violations } = await checkWith(fault);
    expect(violations.map((it) => it.rule)).toContain(rule);
    expect(violations.find((it) => it.rule === rule).story.length).toBeLessThanOrEqual(steps);
  },
  300_000,
);
