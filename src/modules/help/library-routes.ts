// All the help pages, wherever they come from, and what a search of them finds.
import { z } from "@hono/zod-openapi";
import { sourceSchema } from "../../desk/sources.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { adminRoute, answers } from "../../server/route.ts";
import type { FreshLibrary } from "./library.ts";
import { locationOf, type Page, quoted } from "./passages.ts";
import { MAX_QUERY_CHARS } from "./search.ts";
import { writeSections } from "./sections.ts";
import { languageOf } from "./terms.ts";
import { contentSchema, MAX_ADDRESS_CHARS, oneLine, summaryJson, summarySchema } from "./written/json.ts";
import { deletedPages, LISTED_DELETIONS, pagesInUse } from "./written/versions.ts";

const originSchema = z
  .object({
    kind: z.enum(["folder", "site"]),
    name: z.string().describe("The folder's path, or the site's address"),
    failure: z.string().nullable().describe("Why its last reading failed"),
    pages: z.array(
      z.object({
        title: z.string(),
        location: z.string().describe("Its file within the folder, or its address"),
        replaced_by: z.string().nullable().describe("The id of the console's page that is searched in its place"),
      }),
    ),
  })
  .openapi("HelpSource");

const librarySchema = z
  .object({
    pages: z.array(summarySchema).describe("Those written in the console, the last saved first"),
    deleted: z.array(summarySchema).describe(`The last ${LISTED_DELETIONS}`),
    sources: z.array(originSchema).describe("The folder and the sites, as this server has read them"),
    languages: z.array(z.string()).describe("The codes of those that a page may be in"),
  })
  .openapi("HelpLibrary");

const passageSchema = sourceSchema.extend({
  page_id: z.string().nullable().describe("If it is from a page of the console"),
  location: z.string().nullable().describe("If it is from the folder or a site"),
});

const list = adminRoute("GET /help/pages", {
  summary: "The help pages: those written in the console, and those of the folder and the sites",
  responses: answers(librarySchema, "The pages"),
});

const readOriginal = adminRoute("GET /help/source-page", {
  summary: "A page of the folder or of a site, in the form in which a page that replaces it is saved",
  request: { query: z.object({ location: oneLine(MAX_ADDRESS_CHARS) }) },
  responses: answers(contentSchema, "The page"),
});

const search = adminRoute("GET /help/search", {
  summary: "The passages that the assistant would get for a question. Nothing is recorded",
  request: {
    query: z.object({
      q: oneLine(MAX_QUERY_CHARS).min(1),
      language: oneLine(35).optional().describe("The customer's. Without it, the question tells"),
    }),
  },
  responses: answers(z.object({ passages: z.array(passageSchema) }), "The best first. None if the pages do not say"),
});

export const libraryRoutes =
  (freshLibrary: FreshLibrary) =>
  (routes: AdminRouter, { desk }: ServerContext) => {
    const db = desk.store.database.sql;
    const contents = async () => (await freshLibrary(db)).contents(desk.shop);

    routes.openapi(list, async (c) => {
      const pages = (await pagesInUse(db)).map(summaryJson);
      const replacements = new Map(pages.map(({ replaces, id }) => [replaces, id]));
      const listed = (page: Page) => {
        const location = locationOf(page);
        return { title: page.title, location, replaced_by: replacements.get(location) ?? null };
      };
      const sources = (await contents()).map(({ name, pages, failure = null }) => {
        const kind = /^https?:\/\//.test(name) ? ("site" as const) : ("folder" as const);
        return { kind, name, failure, pages: pages.map(listed) };
      });
      const languages = desk.shop.languages.all.map(({ code }) => code);
      return c.json({ pages, deleted: (await deletedPages(db)).map(summaryJson), sources, languages }, 200);
    });

    routes.openapi(readOriginal, async (c) => {
      const { location } = c.req.valid("query");
      const page = (await contents()).flatMap(({ pages }) => pages).find((it) => locationOf(it) === location);
      if (!page) throw new GuichetError("not_found", `neither the folder nor a site has a page at ${location}`);
      const { title, sections, keywords = [], language = "", url = null } = page;
      const content = {
        title,
        text: writeSections(sections, title),
        keywords: keywords.map((word) => word.trim()).join(", "),
        language: desk.shop.languages.find(language)?.code ?? null,
        url,
        replaces: location,
      };
      return c.json(content, 200);
    });

    routes.openapi(search, async (c) => {
      const { q, language: tag = "" } = c.req.valid("query");
      const { languages } = desk.shop;
      const language = languages.find(tag) ?? languageOf(q, languages.all) ?? languages.get();
      const found = await (await freshLibrary(db)).search(q, language, desk.shop);
      const passages = found.map((passage) => {
        const { written } = passage.page;
        return {
          ...quoted(passage),
          page_id: written?.id ?? null,
          location: written ? null : locationOf(passage.page),
        };
      });
      return c.json({ passages }, 200);
    });
  };
