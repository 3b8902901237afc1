// The shop's help pages, which the assistant and guided mode answer questions of policy from.

import { z } from "zod";
import { failed, ok } from "../../desk/check.ts";
import { CONFIG_FILE } from "../../desk/config.ts";
import { defineFeature } from "../../desk/feature.ts";
import type { Module } from "../../desk/module.ts";
import { type Passage, readHelpPages } from "./pages.ts";
import { HELP_INSTRUCTIONS, searchHelp } from "./search.ts";

export const help = defineFeature({
  name: "help",
  settings: {
    /** The folder of Markdown help pages. */
    help: z.string().min(1).optional(),
  },

  load: ({ config }) => helpModule(config.help === undefined ? [] : readHelpPages(config.help)),

  async check({ config }) {
    if (config.help === undefined) return undefined;
    try {
      const { size } = new Set(readHelpPages(config.help).map(({ page }) => page));
      return ok(size === 1 ? "1 page" : `${size} pages`);
    } catch (error) {
      return failed(error, `Correct that page, or the folder that ${CONFIG_FILE} names under help.`);
    }
  },
});

export function helpModule(passages: readonly Passage[]): Module {
  if (passages.length === 0) return { name: "help" };
  return { name: "help", tools: [searchHelp(passages)], instructions: HELP_INSTRUCTIONS };
}
