import { loadFeatures, parseConfig } from "../../app/features.ts";
import type { Config } from "../../desk/config.ts";
import { createDesk } from "../../desk/desk.ts";
import type { Environment } from "../../eval/play.ts";
import { extensions } from "../../modules/extensions/index.ts";
import { playTurn } from "../../modules/guide/answer.ts";
import { folderSources } from "../../modules/help/folder.ts";
import { helpModule } from "../../modules/help/module.ts";
import { scratchStores } from "./stores.ts";

/** Scratch desks in memory. Of the owner's settings they take those about the model: a scenario brings the rest. */
export function environmentFor({ instructions, prompt, limits, prices }: Config): Environment {
  const openStore = scratchStores();
  return {
    prices,
    async openShop({ shop, help, policy, extensions: files = [] }, cast) {
      const store = await openStore(shop);
      try {
        // A recording holds whole replies, so an evaluation does not stream.
        const config = {
          ...parseConfig({}),
          ...policy,
          extensions: files,
          instructions,
          prompt,
          limits: { ...limits, first_token_seconds: null },
        };
        // As in the demo, the orders were never paid for, so an extension's connector is left out.
        const added = await loadFeatures({ config, env: () => undefined, isServer: false, isDemo: true }, [extensions]);
        const modules = [
          { name: "guide", guide: playTurn },
          helpModule(folderSources(help)),
          ...added.modulesOn(store),
        ];
        const desk = createDesk({ store, settings: { config, ...cast }, modules });
        return { shop: desk.shop, store, close: store.close };
      } catch (error) {
        await store.close();
        throw error;
      }
    },
  };
}
