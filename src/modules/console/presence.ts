// Who has which conversation open. A console says so every few seconds, and is forgotten once it stops.
import { z } from "@hono/zod-openapi";
import { sql } from "kysely";
import { type Database, sharedNow } from "../../db/database.ts";
import { ACTIVITIES } from "../../db/schema/volatile.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { colleagueSchema, idParams as params } from "../../server/fields.ts";
import { answers, answersNothing, body, staffRoute } from "../../server/route.ts";

const LASTS_SECONDS = 25;

const activity = z.enum(ACTIVITIES);
const presenceSchema = z
  .object({ conversation_id: z.string(), colleague: colleagueSchema, activity })
  .openapi("Presence");

const list = staffRoute("GET /presence", {
  summary: "Who is viewing which conversation, or writing in it",
  responses: answers(z.object({ items: z.array(presenceSchema) }), "Everyone, on every server"),
});

const arrive = staffRoute("PUT /presence/{id}", {
  summary: `Say that you have a conversation open. It holds for ${LASTS_SECONDS} seconds`,
  request: { params, body: body(z.object({ activity })) },
  responses: answersNothing,
});

const leave = staffRoute("DELETE /presence/{id}", {
  summary: "Say that you have left a conversation",
  request: { params },
  responses: answersNothing,
});

export async function whoIsPresent({ sql: db, dialect }: Database): Promise<z.infer<typeof presenceSchema>[]> {
  const rows = await db
    .selectFrom("presence")
    .innerJoin("staff_accounts", "id", "account_id")
    .select(["conversation_id", "activity", "id", "name"])
    .where("until", ">", sharedNow(dialect))
    .orderBy("conversation_id")
    .orderBy("name")
    .execute();
  return rows.map(({ conversation_id, activity, ...colleague }) => ({ conversation_id, colleague, activity }));
}

/** The admin token is nobody, so what it says here is dropped. */
export function presenceRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const { database } = desk.store;
  const now = sharedNow(database.dialect);

  routes.openapi(list, async (c) => c.json({ items: await whoIsPresent(database) }, 200));

  routes.openapi(arrive, async (c) => {
    const { session } = c.var.staff;
    if (!session) return c.body(null, 204);
    const state = { activity: c.req.valid("json").activity, until: sql<number>`${now} + ${LASTS_SECONDS * 1000}` };
    await database.writeVolatile((db) =>
      db
        .insertInto("presence")
        .values({ conversation_id: c.req.valid("param").id, account_id: session.accountId, ...state })
        .onConflict((conflict) => conflict.columns(["conversation_id", "account_id"]).doUpdateSet(state))
        .execute(),
    );
    // A tab that is closed has no time to say so.
    await database.writeVolatile((db) => db.deleteFrom("presence").where("until", "<", now).execute());
    return c.body(null, 204);
  });

  routes.openapi(leave, async (c) => {
    await database.writeVolatile((db) =>
      db
        .deleteFrom("presence")
        .where("conversation_id", "=", c.req.valid("param").id)
        .where("account_id", "=", c.var.staff.session?.accountId ?? "")
        .execute(),
    );
    return c.body(null, 204);
  });
}
