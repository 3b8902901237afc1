import { z } from "zod";
import type { Desk } from "../../desk/desk.ts";
import type { Module } from "../../desk/module.ts";
import { HELP_TOOL } from "../../desk/sources.ts";
import { refuse } from "../../runtime/index.ts";
import { defineRead, line } from "../../shop/tools/kit.ts";
import { Library, type Source } from "./library.ts";

const HELP_INSTRUCTIONS = `- Delivery, returns or another policy: ${HELP_TOOL}. Answer only from its passages and name the page. If they do not say, say so and offer a person.`;

export function helpModule(sources: readonly Source[], onWarning?: (warning: string) => void): Module {
  if (sources.length === 0) return { name: "help" };
  const library = new Library(sources, onWarning);
  return {
    name: "help",
    tools: (desk) => [searchHelp(library, desk)],
    instructions: HELP_INSTRUCTIONS,
    start: ({ shop }) => library.start(shop),
    close: async () => library.close(),
  };
}

function searchHelp(library: Library, desk: () => Desk) {
  return defineRead({
    name: HELP_TOOL,
    description: "Search the shop's help pages: delivery, returns, payment and other policies.",
    input: z.object({ query: line(500).describe("A few keywords") }),
    guests: true,
    async run({ query }, { language }) {
      const found = await library.search(query, language, desk().shop);
      const passages = found.map(({ page, heading, text }) => {
        return { source: heading ? `${page.title} › ${heading}` : page.title, url: page.url, text };
      });
      return passages.length > 0 ? { passages } : refuse("not_in_help", language.phrases.desk.notInHelp);
    },
  });
}
