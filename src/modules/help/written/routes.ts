import { z } from "@hono/zod-openapi";
import type { Desk } from "../../../desk/desk.ts";
import { GuichetError } from "../../../runtime/index.ts";
import type { AdminRouter, ServerContext } from "../../../server/context.ts";
import { idParams } from "../../../server/fields.ts";
import { adminRoute, answers, answersNothing, body } from "../../../server/route.ts";
import { contentShape, versionJson, versionSchema } from "./json.ts";
import { deletePage, KEPT_VERSIONS, savePage, versionsOf } from "./versions.ts";

/** Room for the longest text, even if each of its characters is escaped. */
const MAX_BODY_BYTES = 384 * 1024;
const SEEN = "The one that was read. If another has been saved since, the answer is 409";

const read = adminRoute("GET /help/pages/{id}", {
  summary: `A help page's last ${KEPT_VERSIONS} versions, the one in force first. To go back to one, save it again`,
  request: { params: idParams },
  responses: answers(z.object({ versions: z.array(versionSchema) }), "The versions"),
});

const save = adminRoute("PUT /help/pages/{id}", {
  summary: "Save a help page. A new one has an id of your choice, and version 0. Every server's next search has it",
  maxBytes: MAX_BODY_BYTES,
  request: {
    params: idParams,
    body: body(z.strictObject({ ...contentShape, version: z.int().min(0).describe(SEEN) })),
  },
  responses: answers(versionSchema, "The version in force"),
});

const remove = adminRoute("DELETE /help/pages/{id}", {
  summary: "Delete a help page. Its versions are kept",
  request: { params: idParams, query: z.object({ version: z.coerce.number().int().min(1).describe(SEEN) }) },
  responses: answersNothing,
});

export function pageRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const { database } = desk.store;

  routes.openapi(read, async (c) =>
    c.json({ versions: (await versionsOf(database.sql, c.req.valid("param").id)).map(versionJson) }, 200),
  );

  routes.openapi(save, async (c) => {
    const { version, language, ...content } = c.req.valid("json");
    const change = { id: c.req.valid("param").id, after: version, author: c.var.staff.name, at: desk.now() };
    const saved = await savePage(database, { ...content, language: knownLanguage(desk, language) }, change);
    return c.json(versionJson(saved), 200);
  });

  routes.openapi(remove, async (c) => {
    const { version } = c.req.valid("query");
    const change = { id: c.req.valid("param").id, after: version, author: c.var.staff.name, at: desk.now() };
    await deletePage(database, change);
    return c.body(null, 204);
  });
}

function knownLanguage({ shop: { languages } }: Desk, tag: string | null): string | null {
  if (tag === null) return null;
  const language = languages.find(tag);
  if (language) return language.code;
  throw new GuichetError("bad_input", `language: expected one of ${languages.all.map(({ code }) => code).join(", ")}`);
}
