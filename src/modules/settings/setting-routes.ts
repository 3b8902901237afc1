import { z } from "@hono/zod-openapi";
import { iso } from "../../base/time.ts";
import type { Desk } from "../../desk/desk.ts";
import { faultsIn, writtenIn } from "../../desk/settings/fields.ts";
import { type SettingsVersion, versionsBefore } from "../../desk/settings/versions.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { time } from "../../server/fields.ts";
import { MAX_OVERRIDES_BYTES, overridesSchema } from "../../server/overrides.ts";
import { adminRoute, answers, answersPage, body } from "../../server/route.ts";
import { choicesOn, jsonSchemaOf } from "./describe.ts";

const VERSIONS_PER_PAGE = 20;
const MAX_VERSION = 2 ** 31 - 1;

const values = z.record(z.string(), z.unknown());

const settingsSchema = z
  .object({
    version: z.int().describe("0 until something has been saved"),
    overrides: values.describe("What the console has set, by path. It wins over the file"),
    file: values.describe("What guichet.yaml sets, by path"),
    fields: values.describe("The JSON Schema of each setting that can be changed, by path"),
    choices: z
      .object({ channels: z.array(z.string()), countries: z.array(z.string()), languages: z.array(z.string()) })
      .describe("What can be picked, where a schema takes any name"),
  })
  .openapi("Settings");

const versionSchema = z
  .object({ version: z.int(), author: z.string(), saved_at: time, overrides: values, overrides_before: values })
  .openapi("SettingsVersion");

const faultSchema = z.object({ path: z.string(), code: z.string(), message: z.string() }).openapi("SettingFault");

const read = adminRoute("GET /settings", {
  summary: "The settings that the console can change, with its values and the file's",
  responses: answers(settingsSchema, "The settings"),
});

const validate = adminRoute("POST /settings/validate", {
  summary: "What is wrong with these settings. Nothing is saved",
  maxBytes: MAX_OVERRIDES_BYTES,
  request: { body: body(z.strictObject({ overrides: overridesSchema })) },
  responses: answers(z.object({ faults: z.array(faultSchema) }), "Every fault"),
});

const save = adminRoute("PUT /settings", {
  summary: "Replace the console's settings. Every server obeys them from its next request",
  maxBytes: MAX_OVERRIDES_BYTES,
  request: {
    body: body(
      z.strictObject({
        overrides: overridesSchema,
        version: z.int().min(0).describe("The one that was read. If another has been saved since, the answer is 409"),
      }),
    ),
  },
  responses: read.responses,
});

const history = adminRoute("GET /settings/versions", {
  summary: "Each save, the latest first. To go back to one, save its overrides again",
  request: { query: z.object({ after: z.coerce.number().int().min(1).max(MAX_VERSION).optional() }) },
  responses: answersPage(versionSchema),
});

export function settingRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(read, (c) => c.json(settingsJson(desk), 200));

  routes.openapi(validate, (c) =>
    c.json({ faults: faultsIn(c.req.valid("json").overrides, desk.settings.fields) }, 200),
  );

  routes.openapi(save, async (c) => {
    const { overrides, version } = c.req.valid("json");
    await desk.settings.save(overrides, { author: c.var.staff.name, after: version });
    return c.json(settingsJson(desk), 200);
  });

  routes.openapi(history, async (c) => {
    const { after = MAX_VERSION } = c.req.valid("query");
    const versions = await versionsBefore(desk.store.database.sql, after, VERSIONS_PER_PAGE + 1);
    const items = versions.slice(0, VERSIONS_PER_PAGE).map((it, index) => versionJson(it, versions[index + 1]));
    return c.json({ items, next: versions.length > items.length ? String(items.at(-1)?.version) : null }, 200);
  });
}

function settingsJson(desk: Desk): z.infer<typeof settingsSchema> {
  const { saved, fields, file } = desk.settings;
  const byPath = (valueAt: (path: string, field: z.ZodType) => unknown) =>
    Object.fromEntries([...fields].map(([path, field]) => [path, valueAt(path, field)]));
  return {
    version: saved?.version ?? 0,
    overrides: byPath((path) => saved?.overrides[path]),
    file: byPath((path) => writtenIn(file, path)),
    fields: byPath(jsonSchemaOf),
    choices: choicesOn(desk),
  };
}

function versionJson(
  { savedAt, ...version }: SettingsVersion,
  before?: SettingsVersion,
): z.infer<typeof versionSchema> {
  return { ...version, saved_at: iso(savedAt), overrides_before: before?.overrides ?? {} };
}
