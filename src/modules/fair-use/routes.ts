import { z } from "@hono/zod-openapi";
import { iso } from "../../base/time.ts";
import { SHARES } from "../../desk/shares/reached.ts";
import type { AdminRouter, Routes, ServerContext } from "../../server/context.ts";
import { time } from "../../server/fields.ts";
import { answers, answersNothing, body, staffRoute } from "../../server/route.ts";
import { KEPT_DAYS, KEPT_PER_SHARE, listAlerts, markSeen } from "./alerts.ts";

const shareSchema = z.enum(SHARES);

const alertSchema = z
  .object({
    share: shareSchema,
    holder: z.object({
      kind: z.enum(["customer", "address", "staff", "guests"]),
      id: z.string().nullable().describe("A customer's id, a network address or an account's id. Null for all guests"),
      name: z.string().nullable(),
    }),
    conversation_id: z.string().nullable(),
    at: time,
    is_seen: z.boolean(),
  })
  .openapi("ShareAlert");

const list = staffRoute("GET /share-alerts", {
  summary: `Who has used up a fair share in the last ${KEPT_DAYS} days: the latest ${KEPT_PER_SHARE} for each share`,
  responses: answers(z.object({ items: z.array(alertSchema) }), "The latest comes first"),
});

const see = staffRoute("POST /share-alerts/seen", {
  summary: "Mark the alerts up to a time as seen, for the whole team",
  request: { body: body(z.object({ until: z.iso.datetime() })) },
  responses: answersNothing,
});

function alertRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(list, async (c) => {
    const items = (await listAlerts(desk)).map((alert) => ({
      share: shareSchema.parse(alert.share),
      holder: { kind: alert.holder_kind, id: alert.holder_id || null, name: alert.name },
      conversation_id: alert.conversation_id,
      at: iso(alert.at),
      is_seen: alert.is_seen === 1,
    }));
    return c.json({ items }, 200);
  });

  routes.openapi(see, async (c) => {
    await markSeen(desk, Date.parse(c.req.valid("json").until));
    return c.body(null, 204);
  });
}

export const routes: Routes = { admin: [alertRoutes] };
