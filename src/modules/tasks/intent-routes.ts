// External actions whose outcome is unknown: the list that staff look into, and what they find.

import { z } from "@hono/zod-openapi";
import { iso } from "../../base/time.ts";
import { GuichetError, type Intent, type JournalEvent } from "../../runtime/index.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { idParams, pathId, personOrNull, time } from "../../server/fields.ts";
import { answers, body, staffRoute } from "../../server/route.ts";

const LISTED_INTENTS = 100;
const MAX_RECEIPT_CHARS = 2000;

const intentSchema = z
  .object({
    id: z.string().describe("Also the key that the action was sent with"),
    conversation_id: z.string(),
    customer: personOrNull,
    tool: z.string(),
    summary: z.string().describe("The action's recap, in the customer's language"),
    total: z.string().nullable(),
    started_at: time,
  })
  .openapi("Intent");

const conversationId = pathId.describe("As listed. Once the intent is settled, only its conversation has the outcome");
const receipt = z
  .string()
  .trim()
  .min(1)
  .max(MAX_RECEIPT_CHARS)
  .describe("What the customer reads. By default, that it went through, with its recap");

const findingSchema = z.discriminatedUnion("took_effect", [
  z.strictObject({ conversation_id: conversationId, took_effect: z.literal(true), receipt: receipt.optional() }),
  z.strictObject({ conversation_id: conversationId, took_effect: z.literal(false) }),
]);

const settlementSchema = z
  .object({
    id: z.string(),
    took_effect: z.boolean(),
    receipt: z.string().nullable().describe("Null if it did not take effect"),
    settled_by: z.string().nullable().describe("Null if the other side's own answer settled it"),
    settled_at: time,
    already_settled: z.boolean().describe("True if it was settled before this request, which then changed nothing"),
  })
  .openapi("Settlement");

const list = staffRoute("GET /intents", {
  summary: `The oldest ${LISTED_INTENTS} external actions whose outcome is unknown, and waits for a person`,
  responses: answers(z.object({ items: z.array(intentSchema), more: z.boolean() }), "The oldest comes first"),
});

const settle = staffRoute("POST /intents/{id}/settle", {
  summary: "Say whether an external action took effect, tell the customer and free its locks. The first answer stands",
  request: { params: idParams, body: body(findingSchema) },
  responses: answers(settlementSchema, "The outcome that stands"),
});

export function intentRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  async function intentJson(intent: Intent): Promise<z.infer<typeof intentSchema>> {
    const { id, user, tool, recap, total } = intent;
    const record = user === null ? undefined : await desk.store.data.customer(user);
    return {
      id,
      conversation_id: intent.conversation,
      customer: user === null ? null : { id: user, name: record?.name ?? null, email: record?.email ?? null },
      tool,
      summary: recap,
      total: total ?? null,
      started_at: iso(intent.startedAt),
    };
  }

  /** Returns false if it had been settled already. The runtime decides that, so that two answers cannot both win. */
  async function recordFinding(id: string, staff: string, finding: z.infer<typeof findingSchema>): Promise<boolean> {
    const found = finding.took_effect ? { tookEffect: true, receipt: finding.receipt } : { tookEffect: false };
    try {
      await desk.shop.settleIntent(id, staff, found);
      return true;
    } catch (error) {
      if (error instanceof GuichetError && error.code === "not_found") return false;
      throw error;
    }
  }

  routes.openapi(list, async (c) => {
    const unknown = (await desk.shop.intents()).filter(({ status }) => status === "unknown");
    const items = await Promise.all(unknown.slice(0, LISTED_INTENTS).map(intentJson));
    return c.json({ items, more: unknown.length > items.length }, 200);
  });

  routes.openapi(settle, async (c) => {
    const { id } = c.req.valid("param");
    const finding = c.req.valid("json");
    const conversation = desk.shop.conversation(finding.conversation_id);
    const notFound = () => new GuichetError("not_found", `there is no intent ${id} in ${conversation.id}`);

    const beganHere = (await conversation.events()).some((event) => event.type === "started" && event.proposal === id);
    if (!beganHere) throw notFound();
    const isFirst = await recordFinding(id, c.var.staff.name, finding);
    const outcome = outcomeOf(id, await conversation.events());
    if (!outcome) throw notFound();
    return c.json({ id, ...outcome, already_settled: !isFirst }, 200);
  });
}

/** The last one stands, because a receipt that comes late from the other side overrules a finding that it failed. */
function outcomeOf(id: string, events: readonly JournalEvent[]) {
  const endings = events.filter((event) => event.type === "committed" || event.type === "closed");
  const ending = endings.findLast(({ proposal }) => proposal === id);
  if (!ending) return undefined;
  return {
    took_effect: ending.type === "committed",
    receipt: ending.type === "committed" ? ending.effect.receipt : null,
    settled_by: ending.staff ?? null,
    settled_at: iso(ending.at),
  };
}
