// Reading a conversation, once or as it goes on.

import { z } from "@hono/zod-openapi";
import { streamSSE } from "hono/streaming";
import { isoOrNull } from "../../base/time.ts";
import { type CustomerView, viewConversation } from "../../desk/chat.ts";
import { bearerOf } from "../../server/bearer.ts";
import type { Router, ServerContext } from "../../server/context.ts";
import { messageId, idParams as params } from "../../server/fields.ts";
import { problemFor } from "../../server/problems.ts";
import { answers, customerRoute, eventStream, problems } from "../../server/route.ts";
import { transcriptJson, transcriptSchema } from "../../server/turns.ts";
import { feedShare } from "./feed-share.ts";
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
    open_ticket: z.string().nullable().describe("The ticket that staff have yet to resolve, whoever answers meanwhile"),
    can_resume: z.boolean().describe("Whether the customer may go back to the assistant until staff reply"),
  })
  .openapi("CustomerView");

const read = customerRoute("GET /{id}", {
  summary: "All that was said, staff's replies and decisions included",
  request: { params, query },
  responses: answers(viewSchema, "The conversation"),
});

const follow = customerRoute("GET /{id}/events", {
  summary: "The same as a `view` event, at once and then at each change, with only the new messages",
  request: { params, query },
  responses: { 200: { description: "A feed", content: eventStream({ view: viewSchema }) }, ...problems },
});

export function readingRoutes(routes: Router, context: ServerContext): void {
  const { desk, log } = context;
  const { access, store } = desk;
  const watchers = new Watchers(store.changes);

  routes.openapi(read, async (c) =>
    c.json(viewJson(await viewConversation(desk, c.req.valid("param").id, c.req.valid("query").after)), 200),
  );

  routes.use("/:id/events", feedShare(context));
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
}

function viewJson(view: CustomerView): z.infer<typeof viewSchema> {
  const { mode, staffBackAt, isReachable, openTicket, canResume } = view;
  return {
    ...transcriptJson(view),
    mode,
    staff_back_at: isoOrNull(staffBackAt),
    reachable_by_email: isReachable,
    open_ticket: openTicket ?? null,
    can_resume: canResume,
  };
}
