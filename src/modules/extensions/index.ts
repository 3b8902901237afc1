// What a shop adds without a fork: extensions in code, and tools that guichet.yaml describes.

import { failed, ok } from "../../desk/check.ts";
import { defineFeature } from "../../desk/feature.ts";
import type { Extension } from "./extension.ts";
import { loadExtensions } from "./load.ts";
import { moduleOf, sharedModule } from "./modules.ts";
import { extensionSettings } from "./settings.ts";

export const extensions = extensionsWith([]);

/** `given` are added to those that the settings name. */
export function extensionsWith(given: readonly Extension[]) {
  return defineFeature({
    name: "extensions",
    settings: extensionSettings,

    async load({ config, env, isDemo }) {
      const { written, described, close } = await loadExtensions(config, env, given);
      const all = [...written, ...described];
      const modules = all.map((extension) => moduleOf(isDemo ? { ...extension, connector: undefined } : extension));
      return [...modules, { ...sharedModule(all), close }];
    },

    async check({ config, env }) {
      try {
        const { written, described, close } = await loadExtensions(config, env, given);
        await close();
        const each = [...written, ...described].map(({ name, tools = [] }) => `${name} (${tools.length} tool(s))`);
        return each.length > 0 ? ok(each.join(", ")) : undefined;
      } catch (error) {
        return failed(error, "docs/extensions.md says how to write and name one.");
      }
    },
  });
}
