// The shop's help pages, which the assistant and guided mode answer questions of policy from.

import { z } from "zod";
import { failed, ok } from "../../desk/check.ts";
import { CONFIG_FILE } from "../../desk/config.ts";
import { defineFeature } from "../../desk/feature.ts";

export const help = defineFeature({
  name: "help",
  settings: {
    /** The folder of Markdown help pages. */
    help: z.string().min(1).optional(),
  },

  async load({ config }) {
    if (config.help === undefined) return [];
    return (await import("./search.ts")).helpModule(await readPages(config.help));
  },

  async check({ config }) {
    if (config.help === undefined) return undefined;
    try {
      const { size } = new Set((await readPages(config.help)).map(({ page }) => page));
      return ok(size === 1 ? "1 page" : `${size} pages`);
    } catch (error) {
      return failed(error, `Correct that page, or the folder that ${CONFIG_FILE} names under help.`);
    }
  },
});

async function readPages(folder: string) {
  return (await import("./pages.ts")).readHelpPages(folder);
}
