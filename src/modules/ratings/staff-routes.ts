import { z } from "@hono/zod-openapi";
import { iso } from "../../base/time.ts";
import { type Paging, pageOf, pagesOf, past, timeKey } from "../../db/paging.ts";
import type { Desk } from "../../desk/desk.ts";
import { daysOf } from "../../desk/period.ts";
import { ratingOf } from "../../desk/ratings/store.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { csvResponse, csvRoute } from "../../server/csv.ts";
import { flag, paging, idParams as params, periodQuery } from "../../server/fields.ts";
import { answers, answersPage, staffRoute } from "../../server/route.ts";
import { ratingJson } from "./json.ts";
import { ratingOrNull, ratingSchema } from "./schema.ts";

const read = staffRoute("GET /conversations/{id}/rating", {
  summary: "The customer's latest rating of a conversation",
  request: { params },
  responses: answers(z.object({ rating: ratingOrNull }), "Null if it has none"),
});

const filter = periodQuery.extend({ commented: flag.optional().describe("Only those that have a comment") });

const list = staffRoute("GET /ratings", {
  summary: "The ratings that were given in a period, the latest first",
  request: { query: filter.extend(paging.shape) },
  responses: answersPage(
    z.object({ id: z.string().describe("The conversation's"), ...ratingSchema.shape }).openapi("ListedRating"),
  ),
});

const download = { ...csvRoute("ratings", "The ratings of a period, with their comments"), request: { query: filter } };

export function staffRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(read, async (c) => {
    const rating = await ratingOf(desk.store.database.sql, c.req.valid("param").id);
    return c.json({ rating: rating ? ratingJson(rating) : null }, 200);
  });

  routes.openapi(list, async (c) => {
    const query = c.req.valid("query");
    const { items, next } = await listRatings(desk, query, query);
    return c.json({ items: items.map((it) => ({ id: it.id, ...ratingJson(it) })), next }, 200);
  });

  routes.openapi(download, (c) =>
    csvResponse(
      "ratings.csv",
      {
        conversation: (it) => it.id,
        rated_at: (it) => iso(it.rated_at),
        rating: (it) => it.value,
        comment: (it) => it.comment,
      },
      pagesOf((page) => listRatings(desk, c.req.valid("query"), page)),
    ),
  );
}

async function listRatings(desk: Desk, wanted: z.infer<typeof filter>, { limit, after }: Paging) {
  const { from, until } = daysOf({ days: wanted.days, utcOffset: wanted.utc_offset }, desk.now());
  const rows = await desk.store.database.sql
    .selectFrom("ratings")
    .selectAll()
    .where("rated_at", ">=", from)
    .where("rated_at", "<", until)
    .where(past("rated_at", "desc", after))
    .$if(wanted.commented === true, (query) => query.where("comment", "is not", null))
    .orderBy("rated_at", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  return pageOf(rows, limit, ({ rated_at, id }) => timeKey(rated_at, id));
}
