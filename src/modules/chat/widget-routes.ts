import { readFile } from "node:fs/promises";
import { z } from "@hono/zod-openapi";
import { compress } from "hono/compress";
import { etag } from "hono/etag";
import { usesModel } from "../../desk/model-switch.ts";
import { widget as englishLabels } from "../../lang/en/widget.ts";
import type { Router, ServerContext } from "../../server/context.ts";
import { answers, openRoute } from "../../server/route.ts";

const SCRIPT = new URL("../../../dist/web/widget/widget.js", import.meta.url);

const script = openRoute("GET /widget.js", {
  tags: ["Customers"],
  summary: "The widget",
  responses: { 200: { description: "The script", content: { "text/javascript": { schema: z.string() } } } },
});

type Labels = { [name: string]: string | Labels };

function schemaOf(labels: Labels): z.ZodType<Labels> {
  const fields = Object.entries(labels).map(
    ([name, it]) => [name, typeof it === "string" ? z.string() : schemaOf(it)] as const,
  );
  return z.object(Object.fromEntries<z.ZodType<string | Labels>>(fields));
}

const settingsSchema = z.object({
  name: z.string().nullable(),
  mode: z.enum(["ai", "guided"]),
  sign_in_by_email: z.boolean(),
  replies_by_email: z.boolean(),
  locale: z.string().describe("The code of the labels' language"),
  labels: schemaOf(englishLabels).openapi("WidgetLabels"),
});

const query = z.object({
  locale: z
    .string()
    .max(400)
    .default("")
    .describe("Language tags with commas between them, such as `de-AT,fr`. The first that is known wins, else English"),
});

const settings = openRoute("GET /v1/widget", {
  tags: ["Customers"],
  summary: "What a front end shows before there is a conversation",
  request: { query },
  responses: answers(settingsSchema, "The shop's name, who answers, what e-mail is set up for, and the labels"),
});

export function widgetRoutes(routes: Router, { desk }: ServerContext): void {
  let source: string | undefined;

  routes.use(script.path, compress(), etag());
  routes.openapi(script, async (c) => {
    source ??= await readFile(SCRIPT, "utf8");
    return c.body(source, 200, {
      "content-type": "text/javascript; charset=utf-8",
      "cache-control": "public, max-age=300",
      "cross-origin-resource-policy": "cross-origin",
      "x-content-type-options": "nosniff",
    });
  });

  routes.use(settings.path, compress());
  routes.openapi(settings, async (c) => {
    const mode = (await usesModel(desk)) ? ("ai" as const) : ("guided" as const);
    const mail = { sign_in_by_email: Boolean(desk.mailer && desk.secret), replies_by_email: Boolean(desk.mailer) };
    const { languages } = desk.shop;
    const tags = c.req.valid("query").locale.split(",");
    const { code, phrases } = languages.get(tags.map((tag) => tag.trim()).find((tag) => languages.find(tag)));
    return c.json({ name: desk.config.name ?? null, mode, ...mail, locale: code, labels: phrases.widget }, 200);
  });
}
