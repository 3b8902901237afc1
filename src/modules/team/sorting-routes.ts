// How staff sort conversations among themselves. Customers see none of it.
import { z } from "@hono/zod-openapi";
import { listColleagues } from "../../db/team.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { colleagueSchema, messageId, idParams as params, pathId, queryText } from "../../server/fields.ts";
import { answers, body, answersNothing as responses, staffRoute } from "../../server/route.ts";
import { assign, MAX_SNOOZE_DAYS, setUrgent, snooze } from "./queue.ts";
import { addTag, LISTED_TAGS, listTags, removeTag } from "./tags.ts";

const colleagues = staffRoute("GET /colleagues", {
  summary: "Everyone who can be assigned a conversation or mentioned in a note",
  responses: answers(z.object({ items: z.array(colleagueSchema) }), "By name"),
});

const assignee = staffRoute("PUT /conversations/{id}/assignee", {
  summary: "Assign an open conversation to an account, or to nobody",
  request: {
    params,
    body: body(
      z.object({
        assignee_id: pathId.nullable(),
        from: pathId.nullish().describe("Who you believe has it. If someone else does by now, it is `conflict`"),
      }),
    ),
  },
  responses,
});

const urgency = staffRoute("PUT /conversations/{id}/urgency", {
  summary: "Mark an open conversation as urgent, or no longer so",
  request: { params, body: body(z.object({ is_urgent: z.boolean() })) },
  responses,
});

const putOff = staffRoute("PUT /conversations/{id}/snooze", {
  summary: "Keep an open conversation out of the queue until a time, or until the customer writes",
  request: {
    params,
    body: body(
      z.object({
        until: z.iso.datetime({ offset: true }).nullable().describe(`Within ${MAX_SNOOZE_DAYS} days. Null wakes it`),
        seen: messageId
          .optional()
          .describe("The last message that you have read. If the customer has written since, it is `unseen_message`"),
      }),
    ),
  },
  responses,
});

const tags = staffRoute("GET /tags", {
  summary: `The ${LISTED_TAGS} tags that are used most`,
  responses: answers(z.object({ items: z.array(z.object({ tag: z.string(), conversations: z.int() })) }), "The tags"),
});

const tag = staffRoute("POST /conversations/{id}/tags", {
  summary: "Add a tag. It is kept in lower case",
  request: { params, body: body(z.object({ tag: queryText })) },
  responses,
});

const untag = staffRoute("DELETE /conversations/{id}/tags", {
  summary: "Remove a tag",
  request: { params, query: z.object({ tag: queryText }) },
  responses,
});

export function sortingRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const db = desk.store.database.sql;

  routes.openapi(colleagues, async (c) => c.json({ items: await listColleagues(db) }, 200));

  routes.openapi(assignee, async (c) => {
    const { assignee_id: to, from } = c.req.valid("json");
    await assign(desk, c.req.valid("param").id, to, from);
    return c.body(null, 204);
  });

  routes.openapi(urgency, async (c) => {
    await setUrgent(desk, c.req.valid("param").id, c.req.valid("json").is_urgent);
    return c.body(null, 204);
  });

  routes.openapi(putOff, async (c) => {
    const { until, seen } = c.req.valid("json");
    await snooze(desk, c.req.valid("param").id, until === null ? null : Date.parse(until), seen);
    return c.body(null, 204);
  });

  routes.openapi(tags, async (c) => c.json({ items: await listTags(db) }, 200));

  routes.openapi(tag, async (c) => {
    await addTag(desk, c.req.valid("param").id, c.req.valid("json").tag);
    return c.body(null, 204);
  });

  routes.openapi(untag, async (c) => {
    await removeTag(desk, c.req.valid("param").id, c.req.valid("query").tag);
    return c.body(null, 204);
  });
}
