// What staff do to a conversation that its customer notices: reply, take it over, hand it back, resolve it.
import { z } from "@hono/zod-openapi";
import { assignedIfFree } from "../../db/team.ts";
import { attachmentsNamed } from "../../desk/chat.ts";
import type { Desk } from "../../desk/desk.ts";
import type { AdminRouter } from "../../server/context.ts";
import { idempotencyHeader, messageId, idParams as params, pathId } from "../../server/fields.ts";
import { answers, body, staffRoute } from "../../server/route.ts";
import { transcriptJson, transcriptSchema } from "../../server/turns.ts";
import { conversationSchema } from "./conversation-schemas.ts";
import { resolveConversation } from "./conversations.ts";
import { conversationJson } from "./json.ts";

const responses = answers(conversationSchema, "The conversation");

const reply = staffRoute("POST /conversations/{id}/messages", {
  summary: "Reply, and take the conversation over at once. With the same Idempotency-Key, it arrives once",
  request: {
    params,
    headers: idempotencyHeader,
    body: body(
      z.object({
        text: z.string().describe("May be empty if there is an attachment"),
        attachments: z
          .array(pathId)
          .max(10)
          .optional()
          .describe("The ids of files that staff uploaded to this conversation"),
        seen: messageId
          .optional()
          .describe("The last message that you have read. If anyone else has written since, it is `unseen_message`"),
      }),
    ),
  },
  responses: answers(transcriptSchema, "The conversation, as the customer sees it"),
});

const takeOver = staffRoute("POST /conversations/{id}/take-over", {
  summary: "Take the conversation from the assistant. A reply under way is dropped",
  description: "It is assigned to you unless a colleague has it already, so read `assignee` in the answer.",
  request: { params },
  responses,
});

const handBack = staffRoute("POST /conversations/{id}/hand-back", {
  summary: "Let the assistant answer again. An open ticket stays open",
  request: { params },
  responses,
});

const resolve = staffRoute("POST /conversations/{id}/resolve", {
  summary: "Close its tickets, and hand it back",
  request: {
    params,
    query: z.object({
      seen: z.coerce
        .number()
        .pipe(messageId)
        .optional()
        .describe("The last message that you have read. If the customer has written since, it is `unseen_message`"),
    }),
  },
  responses,
});

export function moveRoutes(routes: AdminRouter, desk: Desk): void {
  routes.openapi(reply, async (c) => {
    const conversation = desk.shop.conversation(c.req.valid("param").id);
    const key = c.req.valid("header")["idempotency-key"];
    const { text, attachments: fileIds, seen } = c.req.valid("json");
    const attachments = await attachmentsNamed(desk, conversation.id, "staff", fileIds);
    await conversation.takeOver(c.var.staff.name, text, { key, attachments, seen });
    return c.json(transcriptJson(await conversation.transcript()), 200);
  });

  routes.openapi(takeOver, async (c) => {
    const { id } = c.req.valid("param");
    await desk.shop.conversation(id).takeOver(c.var.staff.name);
    // One that was handed off already gains no event, so nothing has assigned it yet.
    await assignIfFree(desk, id, c.var.staff.name);
    return c.json(await conversationJson(desk, id), 200);
  });

  routes.openapi(handBack, async (c) => {
    const { id } = c.req.valid("param");
    await desk.shop.conversation(id).handBack(c.var.staff.name);
    return c.json(await conversationJson(desk, id), 200);
  });

  routes.openapi(resolve, async (c) => {
    const { id } = c.req.valid("param");
    await resolveConversation(desk, id, c.var.staff.name, c.req.valid("query").seen);
    return c.json(await conversationJson(desk, id), 200);
  });
}

function assignIfFree({ store }: Desk, id: string, staff: string) {
  return store.database.write([], (tx) =>
    tx
      .updateTable("conversations")
      .set(assignedIfFree(staff))
      .where("id", "=", id)
      .where("status", "=", "open")
      .execute(),
  );
}
