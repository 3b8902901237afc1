// How a customer's conversations follow them to another browser. These take the shop's JWT or a session as bearer.
import { z } from "@hono/zod-openapi";
import type { Context } from "hono";
import { iso } from "../../base/time.ts";
import { type Holder, unauthorized } from "../../desk/access.ts";
import { bearerOf } from "../../server/bearer.ts";
import type { Router, ServerContext } from "../../server/context.ts";
import { idParams as params, time } from "../../server/fields.ts";
import { rateLimit } from "../../server/limits.ts";
import { answers, customerRoute, json, problems } from "../../server/route.ts";
import { conversationsOf, MAX_LISTED, requireOwner, type Summary, summaryOf } from "./history.ts";

const summarySchema = z
  .object({
    id: z.string(),
    title: z.string().describe("The start of the customer's first words. Empty if there are none"),
    updated_at: time,
    with_staff: z.boolean().describe("Whether staff have yet to resolve it, or to decide on a request"),
    last_answer: z.int().describe("The id of the last message that the customer did not write, or 0"),
  })
  .openapi("CustomerConversation");

const list = customerRoute("GET /v1/conversations", {
  summary: "The conversations of the customer whose JWT or session is the bearer",
  responses: answers(
    z.object({ items: z.array(summarySchema) }),
    `At most ${MAX_LISTED}: those with an open ticket, then the latest`,
  ),
});

const addToken = customerRoute("POST /v1/conversations/{id}/tokens", {
  summary: "Get a token for one of those conversations, with the same bearer. Its other tokens keep working",
  request: { params },
  responses: { 201: json(z.object({ token: z.string() }), "The bearer for its routes"), ...problems },
});

const readSummary = customerRoute("GET /{id}/summary", {
  summary: "One conversation as the list would give it, for a guest who has left it for another",
  request: { params },
  responses: answers(summarySchema, "The summary"),
});

export function historyRoutes(routes: Router, { desk }: ServerContext): void {
  const limitCustomer = rateLimit(desk, "customer history", 60, 60);

  async function admitted(c: Context): Promise<Holder> {
    const credential = bearerOf(c);
    if (!credential) throw unauthorized("send the customer's JWT or session as the bearer");
    const holder = await desk.access.holderOf(credential);
    await limitCustomer(holder.customer);
    c.header("cache-control", "no-store");
    return holder;
  }

  routes.openapi(list, async (c) => {
    const { customer } = await admitted(c);
    return c.json({ items: (await conversationsOf(desk, customer)).map(summaryJson) }, 200);
  });

  routes.openapi(addToken, async (c) => {
    const [{ id }, holder] = [c.req.valid("param"), await admitted(c)];
    await requireOwner(desk, id, holder.customer);
    return c.json({ token: await desk.access.addToken(id, holder) }, 201);
  });
}

export function summaryRoute(routes: Router, { desk }: ServerContext): void {
  routes.openapi(readSummary, async (c) => c.json(summaryJson(await summaryOf(desk, c.req.valid("param").id)), 200));
}

function summaryJson({ id, title, updatedAt, isWithStaff, lastAnswer }: Summary): z.infer<typeof summarySchema> {
  return { id, title, updated_at: iso(updatedAt), with_staff: isWithStaff, last_answer: lastAnswer };
}
