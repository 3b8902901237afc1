import { offlineModules, parseConfig } from "../../src/app/features.ts";
import { createDesk } from "../../src/desk/desk.ts";

/**
 * A desk with every built-in module. `modules` replace those of the same name, or are added, and `mailer` and
 * `connectors` stand for modules that have only that. Periodic jobs wait for `runPeriodic` unless `isPeriodic` is set,
 * so that moving the clock does not set them off in the middle of a test.
 */
export async function deskOn(store, options = {}) {
  const { config: file = {}, modules: given = [], mailer, connectors = [], isPeriodic, ...settings } = options;
  const config = parseConfig(file);
  const builtIn = await offlineModules(store, config);
  const byName = new Map([...builtIn, ...given].map((module) => [module.name, module]));
  const modules = [
    ...byName.values(),
    { name: "mailer", mailer },
    ...connectors.map((connector) => ({ name: connector.name, connector })),
  ];
  const heldBack = modules.map(({ periodic, ...module }) => ({ ...module, heldBack: periodic }));
  return createDesk({
    store,
    modules: isPeriodic ? modules : heldBack,
    settings: { config, onError() {}, ...settings },
  });
}

/** One round of every periodic job but Shopify's sync. A failure is thrown once all have run. */
export async function runPeriodic(desk) {
  const jobs = desk.modules
    .filter(({ name }) => name !== "shopify")
    .flatMap(({ periodic, heldBack }) => Object.values({ ...periodic, ...heldBack }));
  const results = await Promise.allSettled(jobs.map(({ run }) => run(desk, new AbortController().signal)));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}
