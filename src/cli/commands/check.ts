import { accessSync, constants, existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { messageOf } from "../../base/errors.ts";
import { storedFor } from "../../db/extension-storage.ts";
import { openScratchStore, type ScratchStore } from "../../db/scratch.ts";
import { CONFIG_FILE } from "../../desk/config.ts";
import type { SettingsVersion } from "../../desk/settings/versions.ts";
import { type Check, type Extensions, type ShopSetup, setUpShop } from "../../eval/check/setup.ts";
import { importRecords } from "../../import/index.ts";
import { type LoadedExtensions, loadExtensions } from "../../modules/extensions/load.ts";
import { GuichetError } from "../../runtime/index.ts";
import { policyIn } from "../../shop/policy.ts";
import { type ExploreOptions, explore, replay } from "../../testing/explorer/explore.ts";
import type { Move } from "../../testing/explorer/moves.ts";
import { rulesOf } from "../../testing/explorer/promises.ts";
import { formatReport, formatViolations } from "../../testing/explorer/report.ts";
import type { Violation } from "../../testing/explorer/story.ts";
import type { Progress } from "../../testing/explorer/tally.ts";
import { print, printJson, remark } from "../output.ts";
import { progressLine } from "../progress.ts";
import { inForce, readSavedSettings } from "../saved-settings.ts";
import { readConfig, setting } from "../settings.ts";

interface Flags extends ExploreOptions {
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
  const config = inForce(file, saved);
  const policy = policyIn(config);
  const invariants = flags.invariants === undefined ? undefined : await readInvariants(flags.invariants);
  const loaded = await loadExtensions({ config, env: setting });
  // Only the MCP servers' lists of tools are needed, since none of them is called.
  await loaded.close();
  const store = await openScratchStore();
  try {
    const load: Check["load"] = (kind, records) => importRecords(store, kind, records);
    const setup = await setUpShop({
      store,
      load,
      policy,
      invariants,
      tools: flags.tools,
      extensions: toExplore(loaded, store),
    });
    const violations = await (flags.replay === undefined
      ? search(setup, originOf(saved), flags)
      : retry(setup, flags.replay, flags));
    if (violations.length > 0) process.exitCode = 1;
  } finally {
    await store.close();
  }
}

/** The reads that guichet.yaml describes are left out, since all that they do is call a service. */
function toExplore({ written, described }: LoadedExtensions, store: ScratchStore): Extensions | undefined {
  if (written.length + described.length === 0) return undefined;
  const describedActions = described.flatMap(({ tools = [] }) => tools).filter(({ kind }) => kind === "action");
  return {
    tools: [...written.flatMap(({ tools = [] }) => tools), ...describedActions],
    hooks: written.flatMap(({ hooks = [] }) => hooks),
    values: Object.assign({}, ...written.map(({ check }) => check?.values)),
    async seed(customerIds) {
      for (const { check } of written) await check?.seed?.(store.data, customerIds);
    },
    storedFor: (customerIds) => storedFor(store.database.sql, customerIds),
  };
}

function originOf(saved: SettingsVersion | undefined): string {
  const base = existsSync(CONFIG_FILE) ? `the policy in ${CONFIG_FILE}` : "the default policy";
  return saved ? `${base}, with version ${saved.version} of the console's settings` : base;
}

async function search(setup: ShopSetup, policy: string, { save, json, ...options }: Flags): Promise<Violation[]> {
  if (save !== undefined) await using(save, () => accessSync(dirname(save), constants.W_OK));
  remark(`Exploring a scratch shop under ${policy}. No model is called, and your records are not touched.`);
  const progress = progressLine(({ phase, steps, states }: Progress) => `${phase}: ${steps} steps, ${states} states`);
  const report = await explore(setup, { ...options, onProgress: progress.show }).finally(progress.clear);
  const { violations } = report;
  if (json) printJson(report);
  else print(formatReport(report));

  if (violations.length > 0) await keep(violations, { save, ...options });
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

async function readInvariants(file: string): Promise<Check["invariants"]> {
  const { default: rules } = await using(file, () => import(pathToFileURL(file).href));
  const checks = rules instanceof Object ? Object.values(rules) : [];
  if (checks.length > 0 && checks.every((check) => typeof check === "function")) return rules;
  throw new GuichetError("bad_input", `${file} must have a default export such as { "my rule": (step) => … }`);
}

async function using<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new GuichetError("bad_input", `cannot use ${file}: ${messageOf(cause).replace(/ imported from .*/, "")}`, {
      cause,
    });
  }
}
