import { z } from "@hono/zod-openapi";
import type { AdminRouter, Routes, ServerContext } from "../../server/context.ts";
import { idParams as params } from "../../server/fields.ts";
import { rateLimit } from "../../server/limits.ts";
import { answers, body, staffRoute } from "../../server/route.ts";
import { suggestReply } from "./suggest.ts";
import { summarize } from "./summary.ts";
import { translate } from "./translate.ts";

const CALLS_A_MINUTE = 60;

const summary = staffRoute("POST /conversations/{id}/summary", {
  summary: "A model's summary of the conversation up to its last hand-off. It is written once, and kept",
  request: { params, body: body(z.strictObject({ locale: z.enum(["en", "fr"]) })) },
  responses: answers(z.object({ text: z.string() }), "The summary"),
});

const suggestion = staffRoute("POST /conversations/{id}/suggestion", {
  summary: "A reply for staff to send. The model may only read, and its words pass the reply check. Nothing is stored",
  request: { params },
  responses: answers(z.object({ text: z.string().nullable().describe("Null if none passed the check") }), "The reply"),
});

const translation = staffRoute("POST /translations", {
  summary: "A model's translation of a text. Nothing is stored",
  request: {
    body: body(
      z.strictObject({
        text: z.string().trim().min(1).max(8000),
        to: z.string().max(35).describe("The code of one of the desk's languages"),
      }),
    ),
  },
  responses: answers(
    z
      .object({
        text: z.string(),
        has_other_figures: z.boolean().describe("Whether its numbers differ from the original's"),
      })
      .openapi("Translation"),
    "The translation",
  ),
});

function assistRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const limit = rateLimit(desk, "assist", CALLS_A_MINUTE, 60);

  routes.openapi(summary, async (c) => {
    await limit(c.var.staff.name);
    return c.json({ text: await summarize(desk, c.req.valid("param").id, c.req.valid("json").locale) }, 200);
  });

  routes.openapi(suggestion, async (c) => {
    await limit(c.var.staff.name);
    return c.json({ text: (await suggestReply(desk, c.req.valid("param").id)) ?? null }, 200);
  });

  routes.openapi(translation, async (c) => {
    await limit(c.var.staff.name);
    const { text: original, to } = c.req.valid("json");
    const { text, hasOtherFigures } = await translate(desk, original, to);
    return c.json({ text, has_other_figures: hasOtherFigures }, 200);
  });
}

export const routes: Routes = { admin: [assistRoutes] };
