import { GuichetError } from "../../runtime/index.ts";
import { scriptedModel } from "../../testing/scripted-model.ts";
import type { Environment } from "../play.ts";
import type { ScratchShop } from "../scratch-shop.ts";
import type { Scenario, Variant } from "./schema.ts";

/** Opens each scenario's shop before anything is played, so that a mistake in a file is never blamed on the model. */
export async function vet(scenarios: readonly Scenario[], { openShop }: Environment): Promise<void> {
  for (const { file, name, variants } of scenarios) {
    try {
      for (const variant of variants) {
        const scratch = await openShop(variant, { model: scriptedModel(), now: Date.now, onError() {} });
        await checkNames(variant, scratch).finally(scratch.close);
      }
    } catch (cause) {
      if (!(cause instanceof GuichetError)) throw cause;
      throw new GuichetError("bad_input", `${file}: ${name}: ${cause.message}`, { cause });
    }
  }
}

async function checkNames(variant: Variant, { shop, store }: ScratchShop): Promise<void> {
  const { customer, turns } = variant;
  if (customer !== undefined && !(await store.data.customer(customer)))
    throw new GuichetError("bad_input", `its shop has no customer "${customer}"`);
  const checks = [variant, ...turns]
    .flatMap((it) => [it.must ?? {}, it.should ?? {}, ("unless" in it && it.unless) || {}])
    .flatMap((it) => [it, ...(it.any ?? [])]);
  const named = checks.flatMap(({ calls = [], recap }) => [...calls, ...(typeof recap === "object" ? [recap] : [])]);
  const stray = named.flatMap(({ tool }) => tool).find((tool) => !shop.agents[0].tools.has(tool));
  if (stray !== undefined) throw new GuichetError("bad_input", `its assistant has no tool named "${stray}"`);
}
