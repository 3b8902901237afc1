// The scratch shop that `guichet check` explores. The command and each of its workers build their own.
import { pathToFileURL } from "node:url";
import type { WholeConfig } from "../../app/features.ts";
import { storedFor } from "../../db/extension-storage.ts";
import { openScratchStore, type ScratchStore } from "../../db/scratch.ts";
import { type Check, type Extensions, type ShopSetup, setUpShop } from "../../eval/check/setup.ts";
import { importRecords } from "../../import/index.ts";
import { type LoadedExtensions, loadExtensions } from "../../modules/extensions/load.ts";
import { GuichetError } from "../../runtime/index.ts";
import { policyIn } from "../../shop/policy.ts";
import { using } from "./files.ts";

export interface ShopRequest {
  config: WholeConfig;
  tools?: string[];
  /** A file. */
  invariants?: string;
}

export async function withShop<T>(request: ShopRequest, work: (setup: ShopSetup) => Promise<T>): Promise<T> {
  const { config, tools } = request;
  const policy = policyIn(config);
  const invariants = request.invariants === undefined ? undefined : await readInvariants(request.invariants);
  // A worker inherits what the command has read from `.env`.
  const loaded = await loadExtensions({ config, env: (name) => process.env[name] || undefined });
  // Only the MCP servers' lists of tools are needed, since none of them is called.
  await loaded.close();
  const store = await openScratchStore();
  try {
    const load: Check["load"] = (kind, records) => importRecords(store, kind, records);
    return await work(
      await setUpShop({ store, load, policy, invariants, tools, extensions: toExplore(loaded, store) }),
    );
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

async function readInvariants(file: string): Promise<Check["invariants"]> {
  const { default: rules } = await using(file, () => import(pathToFileURL(file).href));
  const checks = rules instanceof Object ? Object.values(rules) : [];
  if (checks.length > 0 && checks.every((check) => typeof check === "function")) return rules;
  throw new GuichetError("bad_input", `${file} must have a default export such as { "my rule": (step) => … }`);
}
