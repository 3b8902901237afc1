// The frame of the pages that links open. They need no script, so they work in any mail program's browser.

import { readFile } from "node:fs/promises";
import { z } from "@hono/zod-openapi";
import type { Context } from "hono";
import { html } from "hono/html";
import type { HtmlEscapedString } from "hono/utils/html";
import type { Desk } from "../../desk/desk.ts";
import type { Language } from "../../lang/language.ts";
import type { Router } from "../../server/context.ts";
import { languageAsked } from "../../server/language.ts";
import { pagePolicy } from "../../server/page-policy.ts";
import { answersText, openRoute } from "../../server/route.ts";

const STYLES = new URL("../../../dist/web/link/page.css", import.meta.url);

export type Markup = HtmlEscapedString | Promise<HtmlEscapedString>;

export const tokenParams = z.object({ token: z.string().max(200) });

export const answersHtml = {
  ...answersText("text/html", "The page"),
  410: { description: "The link no longer works", content: { "text/html": { schema: z.string() } } },
};

const styles = openRoute("GET /link.css", {
  tags: ["Customers"],
  summary: "The styles of the pages that links open",
  responses: answersText("text/css", "The file"),
});

export function styleRoute(routes: Router): void {
  routes.openapi(styles, async (c) =>
    c.body(await readFile(STYLES, "utf8"), 200, {
      "content-type": "text/css; charset=utf-8",
      "cache-control": "max-age=300",
    }),
  );
}

interface Page {
  language: Language;
  content: Markup | Markup[];
  title?: string;
  status?: 200 | 410;
  policy?: string;
}

/** Its links are relative, since the desk may be served under a path. Every such page is one folder deep. */
export async function page(c: Context, { config }: Desk, shown: Page) {
  const { language, content, title = language.phrases.desk.link.title, status = 200, policy } = shown;
  const document = await html`<!doctype html>
<html lang="${language.code}">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}${config.name && ` · ${config.name}`}</title>
    <link rel="stylesheet" href="../link.css">
  </head>
  <body>
    <header>${config.name}</header>
    <main class="step"><h1>${title}</h1>${content}</main>
  </body>
</html>`;
  return c.html(document, status, {
    "cache-control": "no-store",
    "content-security-policy": policy ?? pagePolicy({ hasImages: false, hasForms: true }),
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-robots-tag": "noindex",
  });
}

/** The same whether the link is forged, old or used, so it tells nothing of any conversation. */
export function gonePage(c: Context, desk: Desk, language = languageAsked(c, desk)) {
  return page(c, desk, {
    language,
    content: html`<p class="declaration">${language.phrases.desk.link.isOver}</p>`,
    status: 410,
  });
}
