// The page that a shop links to: a shell in the visitor's language, the files that Vite built, and the labels.

import { readFile } from "node:fs/promises";
import { z } from "@hono/zod-openapi";
import { compress } from "hono/compress";
import { etag } from "hono/etag";
import { html } from "hono/html";
import { withdrawal as english } from "../../lang/en/withdrawal.ts";
import type { Language } from "../../lang/language.ts";
import type { Router, ServerContext } from "../../server/context.ts";
import { languageAsked } from "../../server/language.ts";
import { shopOriginsOnly } from "../../server/origins.ts";
import { pagePolicy } from "../../server/page-policy.ts";
import { answers, answersText, openRoute } from "../../server/route.ts";
import { requireWithdrawal } from "./notices.ts";

const BUILT = new URL("../../../dist/web/withdraw/", import.meta.url);
const FILES = { "page.js": "text/javascript", "page.css": "text/css" };

const POLICY = pagePolicy({ hasImages: false });

const query = z.object({
  locale: z.string().optional().describe("Such as `de` or `de-AT`. Default: by Accept-Language, else English"),
});

const page = openRoute("GET /withdraw", {
  tags: ["Customers"],
  summary: "The page on which customers withdraw from an order",
  request: { query: query.extend({ order: z.string().optional().describe("Fills in the order's number") }) },
  responses: answersText("text/html", "The page, or 404 if the shop's policy has no `withdrawal`"),
});

const asset = openRoute("GET /withdraw/{file}", {
  tags: ["Customers"],
  summary: "The page's script and styles",
  request: { params: z.object({ file: z.enum(["page.js", "page.css"]) }) },
  responses: answersText("*/*", "The file"),
});

function labelsOf({ open, confirm, statement, facts, page }: typeof english) {
  return { open, confirm, statement, ...facts, ...page };
}

const labelFields = Object.keys(labelsOf(english)).map((name) => [name, z.string()] as const);

const labels = openRoute("GET /v1/withdrawal", {
  tags: ["Customers"],
  summary: "The labels of the withdrawal page",
  request: { query },
  responses: answers(z.object(Object.fromEntries(labelFields)).openapi("WithdrawalLabels"), "In one language"),
});

export function pageRoutes(routes: Router, { desk }: ServerContext): void {
  routes.openapi(page, async (c) => {
    requireWithdrawal(desk);
    return c.html(await shell(languageAsked(c, desk), desk.config.name), 200, {
      "cache-control": "no-cache",
      "content-security-policy": POLICY,
      "referrer-policy": "no-referrer",
      "x-content-type-options": "nosniff",
    });
  });

  routes.use("/withdraw/*", compress(), etag());
  routes.openapi(asset, async (c) => {
    const { file } = c.req.valid("param");
    return c.body(await readFile(new URL(file, BUILT), "utf8"), 200, {
      "content-type": `${FILES[file]}; charset=utf-8`,
      "cache-control": "no-cache",
      "x-content-type-options": "nosniff",
    });
  });

  routes.use("/v1/withdrawal/*", shopOriginsOnly(desk));
  routes.openapi(labels, (c) => {
    requireWithdrawal(desk);
    return c.json(labelsOf(languageAsked(c, desk).phrases.withdrawal), 200);
  });
}

function shell({ code, phrases: { withdrawal, runtime } }: Language, shop: string | undefined) {
  return html`<!doctype html>
<html lang="${code}">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${withdrawal.open}${shop && ` · ${shop}`}</title>
    <link rel="stylesheet" href="withdraw/page.css">
    <script type="module" src="withdraw/page.js"></script>
  </head>
  <body>
    <header>${shop}</header>
    <main data-failed="${runtime.tryLater}"><noscript>${withdrawal.page.needsScript}</noscript></main>
  </body>
</html>`;
}
