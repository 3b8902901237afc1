// Reading a conversation, once or as it goes on.
import { createRoute, z } from "@hono/zod-openapi";
import { streamSSE } from "hono/streaming";
import { type CustomerView, viewConversation } from "../../desk/chat.ts";
import type { ServerContext } from "../../server/context.ts";
import { messageId, conversationParams as params, tags } from "../../server/customer.ts";
import { eventStream } from "../../server/event-stream.ts";
import { bearerOf, json, problems, router, secured } from "../../server/openapi.ts";
import { problemFor } from "../../server/problems.ts";
import { iso, transcriptJson, transcriptSchema } from "../../server/turns.ts";
import { Watchers } from "./watchers.ts";

/** Keeps proxies from closing a quiet feed, and lets the client tell that from a dead one. */
const HEARTBEAT_MS = 20_000;

const query = z.object({
  after: z.coerce.number().pipe(messageId).default(0).describe("Leave out the messages up to this id"),
});

const viewSchema = z
  .object({
    ...transcriptSchema.shape,
    mode: z.enum(["ai", "guided"]).nullable().describe("Which last answered. Null until one has"),
    staff_back_at: z.iso.datetime().nullable().describe("Null unless staff are away"),
    reachable_by_email: z.boolean(),
  })
  .openapi("CustomerView");

const read = createRoute({
  method: "get",
  path: "/{id}",
  tags,
  summary: "All that was said, staff's replies and decisions included",
  security: secured,
  request: { params, query },
  responses: { 200: json(viewSchema, "The conversation"), ...problems },
});

const follow = createRoute({
  method: "get",
  path: "/{id}/events",
  tags,
  summary: "The same as a `view` event, at once and then at each change, with only the new messages",
  security: secured,
  request: { params, query },
  responses: { 200: { description: "A feed", content: eventStream({ view: viewSchema }) }, ...problems },
});

export function readingRoutes({ desk, log }: ServerContext) {
  const { access, store } = desk;
  const watchers = new Watchers(store.changes);
  const routes = router();

  routes.openapi(read, async (c) =>
    c.json(viewJson(await viewConversation(desk, c.req.valid("param").id, c.req.valid("query").after)), 200),
  );

  routes.openapi(follow, (c) => {
    const { id } = c.req.valid("param");
    let { after } = c.req.valid("query");
    const watch = watchers.watch(id, c.req.raw.signal);
    c.header("x-accel-buffering", "no");

    return streamSSE(c, async (stream) => {
      try {
        for (let news = await watch.next(0); news !== "ended"; news = await watch.next(HEARTBEAT_MS)) {
          const view = news === "changed" ? await viewConversation(desk, id, after) : undefined;
          // After the read, so that a guest's feed gives nothing of what follows a sign-in.
          await access.checkToken(id, bearerOf(c) ?? "");
          if (view) await stream.writeSSE({ event: "view", data: JSON.stringify(viewJson(view)) });
          else await stream.write(":\n\n");
          after = view?.messages.at(-1)?.id ?? after;
        }
      } catch (error) {
        if (!problemFor(error)) log.error({ err: error }, "a live feed failed");
      } finally {
        watch.end();
      }
    });
  });
  return routes;
}

function viewJson(view: CustomerView): z.infer<typeof viewSchema> {
  const staff_back_at = view.staffBackAt === undefined ? null : iso(view.staffBackAt);
  return { ...transcriptJson(view), mode: view.mode, staff_back_at, reachable_by_email: view.isReachable };
}
