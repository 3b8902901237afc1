// What a shop adds without a fork: extensions in code, and tools that guichet.yaml describes.

import { failed, ok } from "../../desk/check.ts";
import { defineFeature } from "../../desk/feature.ts";
import type { Extension } from "./extension.ts";
import { loadExtensions } from "./load.ts";
import { moduleOf, sharedModule } from "./modules.ts";
import { checkPlatform, moduleOfPlatform } from "./platform.ts";
import { extensionSettings } from "./settings.ts";

export const extensions = extensionsWith([]);

/** `given` are added to those that the settings name. */
export function extensionsWith(given: readonly Extension[]) {
  return defineFeature({
    name: "extensions",
    settings: extensionSettings,

    async load(setup) {
      const { written, described, close } = await loadExtensions(setup, given);
      const all = [...written, ...described];
      const modules = all.map((extension) => moduleOf({ ...extension, connector: undefined }));
      // A connector is a module of its own, which a rehearsal leaves out while it keeps the extension's hooks.
      const connectors = all.flatMap(({ name, connector }) =>
        connector && !setup.isDemo ? moduleOf({ name, connector }) : [],
      );
      const platforms = all.flatMap(({ platform }) => (platform && !setup.isDemo ? platform : []));
      const mirrored = await Promise.all(platforms.map(moduleOfPlatform));
      // A platform's hook comes first, so that the extensions' own see the order as it is now.
      return [...mirrored, ...modules, ...connectors, { ...sharedModule(all), close }];
    },

    async check(setup) {
      try {
        const { written, described, close } = await loadExtensions(setup, given);
        await close();
        const each = [...written, ...described].map(({ name, tools }) =>
          tools ? `${name} (${tools.length} tool(s))` : name,
        );
        const platforms = written.flatMap(({ platform }) => (platform && setup.hasDatabase ? platform : []));
        const checks = await Promise.all(platforms.map((platform) => checkPlatform(platform, setup.store)));
        return checks.find(({ status }) => status !== "ok") ?? (each.length > 0 ? ok(each.join(", ")) : undefined);
      } catch (error) {
        return failed(error, "docs/extensions.md and docs/tools-without-code.md say how to write one.");
      }
    },
  });
}
