import { z } from "zod";
import { MINUTE_MS } from "../../base/time.ts";
import type { Sql } from "../../db/database.ts";
import type { Desk } from "../../desk/desk.ts";
import type { Module } from "../../desk/module.ts";
import { HELP_TOOL } from "../../desk/sources.ts";
import { refuse } from "../../runtime/index.ts";
import { defineRead, line } from "../../shop/tools/kit.ts";
import { type FreshLibrary, Library, type Source } from "./library.ts";
import { quoted } from "./passages.ts";
import { eraseQuestions, exportQuestions, forgetOldQuestions, noteSigns, readSigns } from "./questions/record.ts";
import { MAX_QUERY_CHARS } from "./search.ts";
import { WrittenPages } from "./written/live.ts";

const HELP_INSTRUCTIONS = `- Delivery, returns or another policy: ${HELP_TOOL}. Answer only from its passages and name the page. If they do not say, say so and offer a person.`;

export function helpModule(sources: readonly Source[], onWarning?: (warning: string) => void): Module {
  const library = new Library(sources, onWarning);
  const written = new WrittenPages((pages) => library.setWritten(pages));
  const hasPages = () => sources.length > 0 || written.count > 0;
  const freshLibrary = (db: Sql) => written.refresh(db).then(() => library);
  return {
    name: "help",
    tools: (desk) => [searchHelp(freshLibrary, desk)],
    instructions: HELP_INSTRUCTIONS,
    isOffered: hasPages,
    // With a folder or a site the tool is always offered, so only a search has to look for changes.
    refresh: sources.length > 0 ? undefined : (db) => written.refresh(db),
    on: noteSigns(hasPages),
    periodic: {
      read_help_questions: { everyMs: MINUTE_MS, run: (desk) => forgetOldQuestions(desk).then(() => readSigns(desk)) },
    },
    start: async ({ shop, store }) => (await freshLibrary(store.database.sql)).start(shop),
    routes: async () => (await import("./routes.ts")).routesOn(freshLibrary),
    erase: { conversations: eraseQuestions },
    export: { conversation: exportQuestions },
    close: async () => library.close(),
  };
}

function searchHelp(freshLibrary: FreshLibrary, desk: () => Desk) {
  return defineRead({
    name: HELP_TOOL,
    description: "Search the shop's help pages: delivery, returns, payment and other policies.",
    input: z.object({ query: line(MAX_QUERY_CHARS).describe("A few keywords") }),
    guests: true,
    async run({ query }, { language }) {
      const library = await freshLibrary(desk().store.database.sql);
      const passages = (await library.search(query, language, desk().shop)).map(quoted);
      return passages.length > 0 ? { passages } : refuse("not_in_help", language.phrases.desk.notInHelp);
    },
  });
}
