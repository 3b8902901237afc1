import { accessSync, constants, existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { z } from "zod";
import { messageOf } from "../../base/errors.ts";
import { CONFIG_FILE } from "../../desk/config.ts";
import type { SettingsVersion } from "../../desk/settings/versions.ts";
import type { ShopSetup } from "../../eval/check/setup.ts";
import { GuichetError } from "../../runtime/index.ts";
import { type ExploreOptions, exploreWith, replay } from "../../testing/explorer/explore.ts";
import type { Move } from "../../testing/explorer/moves.ts";
import { rulesOf } from "../../testing/explorer/promises.ts";
import { formatReport, formatViolations } from "../../testing/explorer/report.ts";
import type { Violation } from "../../testing/explorer/story.ts";
import type { Progress } from "../../testing/explorer/tally.ts";
import { using } from "../check/files.ts";
import { WorkerPool } from "../check/pool.ts";
import { type ShopRequest, withShop } from "../check/shop.ts";
import { print, printJson, remark } from "../output.ts";
import { progressLine } from "../progress.ts";
import { inForce, readSavedSettings } from "../saved-settings.ts";
import { readConfig } from "../settings.ts";

interface Flags extends ExploreOptions {
  jobs?: number;
  tools?: string[];
  invariants?: string;
  save?: string;
  replay?: string;
  json?: boolean;
}

/** `replay` checks the moves. */
const savedSchema = z.object({ violations: z.array(z.object({ rule: z.string(), moves: z.custom<Move[]>() })).min(1) });

export async function run(flags: Flags): Promise<void> {
  const file = readConfig();
  // A pipeline may check its guichet.yaml where the shop's database is out of reach.
  const saved = await readSavedSettings().catch((error) => {
    remark(`warning: only ${CONFIG_FILE} is checked, and not the console's settings: ${messageOf(error)}`);
    return undefined;
  });
  const shop = { config: inForce(file, saved), tools: flags.tools, invariants: flags.invariants };
  const violations = await withShop(shop, (setup) =>
    flags.replay === undefined ? search(setup, shop, originOf(saved), flags) : retry(setup, flags.replay, flags),
  );
  if (violations.length > 0) process.exitCode = 1;
}

function originOf(saved: SettingsVersion | undefined): string {
  const base = existsSync(CONFIG_FILE) ? `the policy in ${CONFIG_FILE}` : "the default policy";
  return saved ? `${base}, with version ${saved.version} of the console's settings` : base;
}

async function search(setup: ShopSetup, shop: ShopRequest, policy: string, flags: Flags): Promise<Violation[]> {
  const { save, json, jobs = availableParallelism(), ...options } = flags;
  if (save !== undefined) await using(save, () => accessSync(dirname(save), constants.W_OK));
  remark(`Exploring a scratch shop under ${policy}. No model is called, and your records are not touched.`);
  const progress = progressLine(({ phase, steps, states }: Progress) => `${phase}: ${steps} steps, ${states} states`);
  const pool = jobs > 1 ? new WorkerPool(shop, jobs) : undefined;
  const report = await exploreWith(pool, setup, { ...options, onProgress: progress.show })
    .finally(progress.clear)
    .finally(() => pool?.close());
  const { violations } = report;
  if (json) printJson(report);
  else print(formatReport(report));

  if (violations.length > 0) await keep(violations, flags);
  return violations;
}

async function keep(violations: Violation[], { save, invariants }: Flags): Promise<void> {
  if (save === undefined) return remark("To keep this as a test, run again with --save FILE.");
  await using(save, () => writeFileSync(save, `${JSON.stringify({ violations }, null, 2)}\n`));
  const rules = invariants === undefined ? "" : ` --invariants ${invariants}`;
  remark(`Saved. This fails until it is mended: guichet check --replay ${save}${rules}`);
}

async function retry(setup: ShopSetup, file: string, { json }: Flags): Promise<Violation[]> {
  const saved = savedSchema.safeParse(await using(file, () => JSON.parse(readFileSync(file, "utf8")))).data?.violations;
  if (!saved) throw new GuichetError("bad_input", `${file} holds no violation that --save wrote`);
  // Without its rule, a story would pass and prove nothing.
  const unknown = saved.find(({ rule }) => !rulesOf(setup).includes(rule));
  if (unknown)
    throw new GuichetError("bad_input", `${file} is about the rule "${unknown.rule}": give it with --invariants`);

  const stories = [...new Map(saved.map(({ moves }) => [JSON.stringify(moves), moves])).values()];
  const violations: Violation[] = [];
  for (const moves of stories) violations.push(...(await replay(setup, moves)));
  if (json) printJson({ stories: stories.length, violations });
  else print(violations.length > 0 ? formatViolations(violations) : `No story in ${file} breaks a rule any more.`);
  return violations;
}
