// The explorer must be able to fail. Each test takes one guard out of the real shop, and runs what `guichet check` runs.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../support/database.ts";
import { FAULTS, plant, REMEDY_FAULTS, switchable } from "./faults.ts";

async function check(dist, { tools, policy, order }) {
  const { openScratchStore } = await import(`${dist}/db/scratch.js`);
  const { importRecords } = await import(`${dist}/import/index.js`);
  const { parsePolicy } = await import(`${dist}/shop/policy.js`);
  const { setUpShop } = await import(`${dist}/eval/check/setup.js`);
  const { explore } = await import(`${dist}/testing/index.js`);
  const store = await openScratchStore();
  onTestFinished(() => store.close());
  const load = (kind, records) => importRecords(store, kind, records);
  const setup = await setUpShop({ store, load, policy: parsePolicy(policy), tools });
  return explore(order ? onlyOn(order, setup) : setup, { bail: true, walks: 0 });
}

function onlyOn(order, setup) {
  const users = setup.users
    .map((part) => ({ ...part, calls: part.calls?.filter(({ args }) => args.order_id === order) ?? [] }))
    .filter(({ calls }) => calls.length > 0);
  return { ...setup, users, jobs: [], waits: [] };
}

describe.each([
  ["orders and refunds", Object.entries(FAULTS)],
  ["remedies", Object.entries(REMEDY_FAULTS)],
])("%s: a shop without this guard is caught", (_group, faults) => {
  // Loading a copy and warming it up takes longer than most of these searches, so they share one.
  let shared;
  beforeAll(() => {
    const folder = mkdtempSync(join(tmpdir(), "guichet-faults-"));
    shared = plant(switchable(faults.filter(([, { needsOwnCopy }]) => !needsOwnCopy)), folder);
    return () => rmSync(folder, { recursive: true });
  });

  test.each(faults)(
    "%s",
    async (name, { rule, steps, needsOwnCopy, ...fault }) => {
      vi.stubGlobal("plantedFault", name);
      onTestFinished(() => void vi.unstubAllGlobals());
      const { violations } = await check(needsOwnCopy ? plant(fault.edits, scratchFolder()) : shared, fault);
      expect(violations.map((it) => it.rule)).toContain(rule);
      expect(violations.find((it) => it.rule === rule).story.length).toBeLessThanOrEqual(steps);
    },
    300_000,
  );
});
