import { readFile } from "node:fs/promises";
import { z } from "@hono/zod-openapi";
import { compress } from "hono/compress";
import { etag } from "hono/etag";
import { usesModel } from "../../desk/model-switch.ts";
import { ownSettings } from "../../desk/settings/live.ts";
import { widget as englishLabels } from "../../lang/en/widget.ts";
import { type LocalText, textIn } from "../../lang/local-text.ts";
import type { Router, ServerContext } from "../../server/context.ts";
import { answers, openRoute } from "../../server/route.ts";
import { type WidgetSettings, widgetSettings } from "./settings.ts";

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
  takes_attachments: z.boolean(),
  logo: z.string().nullable(),
  greeting: z.string().nullable().describe("The shop's own, in place of `labels.hello`"),
  starters: z.array(z.string()).nullable().describe("The shop's own, in place of `labels.starters`"),
  privacy_url: z.string().nullable(),
  withdrawal_label: z
    .string()
    .nullable()
    .describe("The prescribed label of a link to `/withdraw`, if the shop has that page"),
  confirm_withdrawal_label: z.string().describe("The prescribed label of the button that confirms `withdraw_order`"),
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
  responses: answers(
    settingsSchema,
    "The shop's name, who answers, what is set up, the shop's own texts, and the labels",
  ),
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
    const features = {
      takes_attachments: desk.modules.some((module) => module.files),
      withdrawal_label: desk.config.withdrawal ? phrases.withdrawal.open : null,
      confirm_withdrawal_label: phrases.withdrawal.confirm,
    };
    const shop = { name: desk.config.name ?? null, ...wordedIn(ownSettings(desk, widgetSettings).widget, code) };
    return c.json({ ...shop, mode, ...mail, ...features, locale: code, labels: phrases.widget }, 200);
  });
}

function wordedIn({ logo, greeting, starters, privacy_url: privacyUrl }: WidgetSettings, languageCode: string) {
  const local = (text: LocalText) => textIn(text, languageCode);
  return {
    logo: logo ?? null,
    greeting: greeting ? local(greeting) : null,
    starters: starters?.map(local) ?? null,
    privacy_url: privacyUrl ? local(privacyUrl) : null,
  };
}
