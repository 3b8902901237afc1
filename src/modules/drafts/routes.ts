import { z } from "@hono/zod-openapi";
import { daysOf } from "../../desk/period.ts";
import type { AdminRouter, Routes, ServerContext } from "../../server/context.ts";
import { messageId, idParams as params, periodQuery } from "../../server/fields.ts";
import { answers, answersNothing, body, staffRoute } from "../../server/route.ts";
import { draftReport } from "./report.ts";
import { sendRecap } from "./send-recap.ts";
import { readDraft, type StoredDraft } from "./stored.ts";

const draftSchema = z
  .object({
    id: z.int(),
    is_ready: z.boolean(),
    text: z.string().nullable().describe("To send as a reply, as it is or edited"),
    recap: z.string().nullable().describe("Of the action that the assistant would propose"),
    needs_approval: z.boolean(),
    hand_off_reason: z.string().nullable().describe("Why the assistant would have called staff itself"),
  })
  .openapi("ReplyDraft");

const counts = z.object({ drafts: z.int(), unchanged: z.int(), edited: z.int(), replaced: z.int(), unused: z.int() });
const namedCounts = z.array(counts.extend({ name: z.string() }));

const read = staffRoute("GET /conversations/{id}/draft", {
  summary: "What the assistant has written in draft mode, for the message that waits",
  request: { params },
  responses: answers(z.object({ draft: z.union([draftSchema, z.null()]) }), "The draft, if one was asked for"),
});

const send = staffRoute("POST /conversations/{id}/draft/recap", {
  summary: "Show the customer the draft's recap, and hand the conversation back so that they can confirm it",
  request: { params, body: body(z.strictObject({ draft_id: messageId })) },
  responses: answersNothing,
});

const report = staffRoute("GET /draft-outcomes", {
  summary: "How often drafts went out unchanged",
  request: { query: periodQuery },
  responses: answers(
    z.object({ all: counts, channels: namedCounts, intents: namedCounts }).openapi("DraftOutcomes"),
    "The counts",
  ),
});

function draftRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const db = desk.store.database.sql;

  routes.openapi(read, async (c) => {
    const stored = await readDraft(db, c.req.valid("param").id);
    return c.json({ draft: stored ? draftJson(stored) : null }, 200);
  });

  routes.openapi(send, async (c) => {
    await sendRecap(desk, c.req.valid("param").id, { staff: c.var.staff.name, position: c.req.valid("json").draft_id });
    return c.body(null, 204);
  });

  routes.openapi(report, async (c) => {
    const { days, utc_offset: utcOffset } = c.req.valid("query");
    const { from, until } = daysOf({ days, utcOffset }, desk.now());
    return c.json(await draftReport(db, from, until), 200);
  });
}

function draftJson({ position, draft }: StoredDraft): z.infer<typeof draftSchema> {
  return {
    id: position,
    is_ready: draft !== undefined,
    text: draft?.text ?? null,
    recap: draft?.offered?.recap ?? null,
    needs_approval: draft?.offered?.approval !== undefined,
    hand_off_reason: draft?.handOffReason ?? null,
  };
}

export const routes: Routes = { admin: [draftRoutes] };
