import { z } from "@hono/zod-openapi";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { colleagueSchema, idempotencyHeader, idParams as params, pathId, time } from "../../server/fields.ts";
import { answers, answersNothing, body, json, problems, staffRoute } from "../../server/route.ts";
import { addNote, markRead, notesOf, removeNote } from "./notes.ts";

const noteSchema = z
  .object({
    id: z.string(),
    at: time,
    author: z.string(),
    author_id: z.string().nullable().describe("Null for the admin token"),
    text: z.string(),
    mentions: z.array(colleagueSchema).describe("Under the names that they had then"),
    is_unread: z.boolean().describe("Whether it mentions the caller, who has not read it"),
  })
  .openapi("Note");

const noteText = z
  .string()
  .trim()
  .min(1)
  .max(8000)
  .refine((text) => !text.includes("\0"), "it cannot hold a NUL character");

const list = staffRoute("GET /conversations/{id}/notes", {
  summary: "What staff have written to each other about a conversation",
  request: { params },
  responses: answers(z.object({ items: z.array(noteSchema) }), "The oldest first"),
});

const add = staffRoute("POST /conversations/{id}/notes", {
  summary: "Add a note, which neither the customer nor the model gets. With the same Idempotency-Key, it is added once",
  request: {
    params,
    headers: idempotencyHeader,
    body: body(z.object({ text: noteText.describe("`@` and a colleague's whole name mentions them") })),
  },
  responses: { 201: json(z.object({ id: z.string() }), "The note"), ...problems },
});

const read = staffRoute("POST /conversations/{id}/notes/read", {
  summary: "Mark as read the notes that mention you",
  request: { params, body: body(z.object({ until: time.describe("The `at` of the last that you have read") })) },
  responses: answersNothing,
});

const remove = staffRoute("DELETE /conversations/{id}/notes/{note}", {
  summary: "Delete a note of your own. An admin may delete any",
  request: { params: params.extend({ note: pathId }) },
  responses: answersNothing,
});

export function noteRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(list, async (c) => {
    const items = await notesOf(desk.store.database.sql, c.req.valid("param").id, c.var.staff.session?.accountId);
    return c.json({ items }, 200);
  });

  routes.openapi(add, async (c) => {
    const { name, session } = c.var.staff;
    const author = { id: session?.accountId ?? null, name };
    const key = c.req.valid("header")["idempotency-key"];
    return c.json({ id: await addNote(desk, c.req.valid("param").id, author, c.req.valid("json").text, key) }, 201);
  });

  routes.openapi(read, async (c) => {
    const { session } = c.var.staff;
    const until = Date.parse(c.req.valid("json").until);
    if (session) await markRead(desk, c.req.valid("param").id, session.accountId, until);
    return c.body(null, 204);
  });

  routes.openapi(remove, async (c) => {
    const { id, note } = c.req.valid("param");
    const { session, role } = c.var.staff;
    await removeNote(desk, id, note, { id: session?.accountId, isAdmin: role === "admin" });
    return c.body(null, 204);
  });
}
