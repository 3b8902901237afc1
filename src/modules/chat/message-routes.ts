// The customer's routes. Clients send only text, ids and decisions: the history lives here.
import { z } from "@hono/zod-openapi";
import { choiceSchema } from "../../desk/buttons.ts";
import { answerRecap, sendMessage } from "../../desk/chat.ts";
import type { SendOptions } from "../../runtime/index.ts";
import { bearerOf } from "../../server/bearer.ts";
import type { Router, ServerContext } from "../../server/context.ts";
import { idempotencyHeader, idParams as params, pathId } from "../../server/fields.ts";
import { clientAddress, rateLimit } from "../../server/limits.ts";
import { body, customerRoute, json, problems } from "../../server/route.ts";
import { turnJson, turnSchema } from "../../server/turns.ts";
import { streamTurn } from "./stream-turn.ts";
import { turnEvents } from "./turn-events.ts";

const aTurn = json(turnSchema, "The turn");
const bearerOrNone: Record<string, string[]>[] = [{ bearer: [] }, {}];

const open = customerRoute("POST /v1/conversations", {
  summary: "Open a conversation, with the shop's JWT for a customer or with no token for a guest",
  security: bearerOrNone,
  request: { body: body(z.object({ locale: z.string().max(35).optional() })) },
  responses: {
    201: json(z.object({ id: z.string(), token: z.string() }), "The token is the bearer for its routes"),
    ...problems,
  },
});

const send = customerRoute("POST /{id}/messages", {
  summary: "Send a message",
  description:
    "With `Accept: text/event-stream`, the events `thinking`, `tool`, `text` and `discard` come first, then `turn` or `problem`.",
  request: {
    params,
    headers: idempotencyHeader,
    body: body(
      z.object({
        text: z.string().describe("May be empty if there is an attachment"),
        choice: choiceSchema.optional().describe("The button that was pressed"),
        attachments: z.array(pathId).max(10).optional().describe("The ids of files uploaded to this conversation"),
      }),
    ),
  },
  responses: {
    200: { ...aTurn, content: { ...aTurn.content, ...turnEvents } },
    ...problems,
  },
});

const answer = (decision: "confirm" | "decline") =>
  customerRoute(`POST /{id}/proposals/{proposal}/${decision}`, {
    summary: decision === "confirm" ? "Accept a recap; again, and the same receipt comes back" : "Turn a recap down",
    request: { params: params.extend({ proposal: pathId }) },
    responses: { 200: aTurn, ...problems },
  });

export function openingRoute(routes: Router, { desk, proxies }: ServerContext): void {
  const { shop, access } = desk;
  const limitCustomer = rateLimit(desk, "customer opens", 60, 60);
  const limitGuests = rateLimit(desk, "guest opens", 120, 60);

  routes.openapi(open, async (c) => {
    const jwt = bearerOf(c);
    const user = jwt === undefined ? null : await access.customerOf(jwt);
    await (user === null ? limitGuests(clientAddress(c, proxies)) : limitCustomer(user));
    const { id } = await shop.open({ user, language: c.req.valid("json").locale });
    return c.json({ id, token: await access.issueToken(id) }, 201);
  });
}

export function messageRoutes(routes: Router, context: ServerContext): void {
  const { desk, load } = context;

  routes.openapi(send, async (c) => {
    const { id } = c.req.valid("param");
    const message = { ...c.req.valid("json"), key: c.req.valid("header")["idempotency-key"] };
    const play = (onProgress?: SendOptions["onProgress"]) =>
      load.turn(id, (signal) => sendMessage(desk, id, { ...message, onProgress, signal }));
    if (c.req.header("accept")?.includes("text/event-stream")) return streamTurn(c, context, play);
    return c.json(turnJson(await play()), 200);
  });

  for (const decision of ["confirm", "decline"] as const) {
    routes.openapi(answer(decision), async (c) => {
      const { id, proposal } = c.req.valid("param");
      return c.json(turnJson(await load.turn(id, () => answerRecap(desk, id, proposal, decision))), 200);
    });
  }
}
