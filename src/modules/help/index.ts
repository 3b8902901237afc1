// The shop's help pages, which the assistant and guided mode answer questions of policy from.

import { z } from "zod";
import { defineFeature } from "../../desk/feature.ts";
import { siteSchema } from "./site/settings.ts";

export const help = defineFeature({
  name: "help",
  settings: {
    /** The folder of help pages, in Markdown, HTML or PDF. */
    help: z.string().min(1).optional(),
    /** The parts of the shop's own site that hold help pages. */
    help_sites: z.array(siteSchema).max(10).optional(),
  },

  async load({ config: { help: folder, help_sites: sites = [] }, onWarning }) {
    const { helpModule } = await import("./module.ts");
    if (folder === undefined && sites.length === 0) return helpModule([], onWarning);
    const [{ folderSources }, { siteSource }] = await Promise.all([import("./folder.ts"), import("./site/crawl.ts")]);
    return helpModule([...folderSources(folder), ...sites.map((site) => siteSource(site))], onWarning);
  },

  async check({ config: { help: folder, help_sites: sites = [] } }) {
    if (folder === undefined && sites.length === 0) return undefined;
    return (await import("./check.ts")).checkHelp(folder, sites);
  },
});
