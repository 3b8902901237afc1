// The customer's routes. Clients send only text, ids and decisions: the history lives here.
import { z } from "@hono/zod-openapi";
import { choiceSchema } from "../../desk/buttons.ts";
import { answerRecap, sendMessage } from "../../desk/chat.ts";
import type { SendOptions } from "../../runtime/index.ts";
import { bearerOf } from "../../server/bearer.ts";
import type { Router, ServerContext } from "../../server/context.ts";
import { idempotencyHeader, idParams as params, pathId } from "../../server/fields.ts";
import { clientAddress, rateLimit } from "../../server/limits.ts";
import { answersNothing, body, customerRoute, json, problems } from "../../server/route.ts";
import { turnJson, turnSchema } from "../../server/turns.ts";
import { RunningTurns } from "./running-turns.ts";
import { streamTurn } from "./stream-turn.ts";
import { turnEvents } from "./turn-events.ts";

const aTurn = json(turnSchema, "The turn");
const bearerOrNone: Record<string, string[]>[] = [{ bearer: [] }, {}];

const open = customerRoute("POST /v1/conversations", {
  summary: "Open a conversation, with the shop's JWT or a session for a customer, or with no token for a guest",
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

const resume = customerRoute("POST /{id}/resume", {
  summary: "Go back to the assistant until staff reply. The ticket keeps its place; 409 once staff have answered",
  request: { params },
  responses: answersNothing,
});

export function openingRoute(routes: Router, { desk, proxies }: ServerContext): void {
  const { access } = desk;
  const limitCustomer = rateLimit(desk, "customer opens", 60, 60);
  const limitGuests = rateLimit(desk, "guest opens", 120, 60);

  routes.openapi(open, async (c) => {
    const credential = bearerOf(c);
    const holder = credential === undefined ? undefined : await access.holderOf(credential);
    const user = holder?.customer ?? null;
    await (user === null ? limitGuests(clientAddress(c, proxies)) : limitCustomer(user));
    const { id } = await desk.shop.open({ user, language: c.req.valid("json").locale });
    const token = await (holder?.session ? access.addToken(id, holder) : access.issueToken(id));
    return c.json({ id, token }, 201);
  });
}

export function messageRoutes(routes: Router, context: ServerContext): void {
  const { desk, load, proxies } = context;
  const running = new RunningTurns();

  routes.openapi(send, async (c) => {
    const { id } = c.req.valid("param");
    const address = clientAddress(c, proxies);
    const message = { ...c.req.valid("json"), address, key: c.req.valid("header")["idempotency-key"] };
    const asksForPerson = message.choice?.kind === "person";
    if (asksForPerson) running.stop(id);
    const play = (onProgress?: SendOptions["onProgress"]) => {
      const turn = (signal: AbortSignal) => sendMessage(desk, id, { ...message, onProgress, signal });
      // A second press must not stop the hand-off that the first began.
      return load.turn(id, (shutdown) => (asksForPerson ? turn(shutdown) : running.run(id, shutdown, turn)));
    };
    if (c.req.header("accept")?.includes("text/event-stream")) return streamTurn(c, context, play);
    return c.json(turnJson(await play()), 200);
  });

  routes.openapi(resume, async (c) => {
    const { id } = c.req.valid("param");
    await load.turn(id, () => desk.shop.conversation(id).resume());
    return c.body(null, 204);
  });

  for (const decision of ["confirm", "decline"] as const) {
    routes.openapi(answer(decision), async (c) => {
      const { id, proposal } = c.req.valid("param");
      const address = clientAddress(c, proxies);
      return c.json(turnJson(await load.turn(id, () => answerRecap(desk, id, proposal, decision, address))), 200);
    });
  }
}
