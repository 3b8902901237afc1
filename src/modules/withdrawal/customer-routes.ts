// What the page calls, for a guest and for a customer who is signed in.
import { z } from "@hono/zod-openapi";
import { iso } from "../../base/time.ts";
import type { Desk } from "../../desk/desk.ts";
import { emailSchema } from "../../desk/mail.ts";
import type { Router, ServerContext } from "../../server/context.ts";
import { idParams as params, pathId, queryText, time } from "../../server/fields.ts";
import { clientAddress, rateLimit } from "../../server/limits.ts";
import { answers, body, customerRoute, openRoute } from "../../server/route.ts";
import { line } from "../../shop/tools/kit.ts";
import { takeNotice } from "./intake.ts";
import { addressOnRecord } from "./mail.ts";
import { type Notice, requireWithdrawal } from "./notices.ts";
import { itemsSchema, offeredOrderSchema } from "./orders.ts";
import { confirmNotice, ownOrders, recapOf } from "./signed-in.ts";
import { languageOf, whenGiven } from "./wording.ts";

const NOTICES_PER_HOUR = 20;

const filled = (maxLength: number) => line(maxLength).refine((text) => text !== "", "it must not be empty");

const receivedSchema = z
  .object({
    given_at: time,
    given_at_text: z.string().describe("As the acknowledgement writes it"),
    mailed_to: z.string().nullable().describe("Null if no acknowledgement can be sent"),
    receipt: z.string().nullable().describe("What this request has done, if anything"),
    with_staff: z.boolean().describe("Whether staff have to look at it. Always so for a guest"),
  })
  .openapi("WithdrawalReceived");

const received = answers(receivedSchema, "The notice is recorded. Sent again, it is the same notice");

const guestNotice = openRoute("POST /v1/withdrawal/notices", {
  tags: ["Customers"],
  summary: "Give notice of withdrawal without signing in. It changes no order, and goes to staff",
  request: {
    body: body(
      z.object({
        name: filled(80),
        order_number: filled(40),
        email: emailSchema,
        items: line(200).optional().describe("In words. Left out or empty, it is the whole order"),
        locale: z.string().max(35).optional(),
      }),
    ),
  },
  responses: received,
});

const orders = customerRoute("GET /{id}/withdrawal/orders", {
  summary: "The customer's latest orders, to withdraw from",
  request: { params },
  responses: answers(
    z.object({ name: z.string().nullable(), email: z.string().nullable(), orders: z.array(offeredOrderSchema) }),
    "With their name and address on record",
  ),
});

const asked = z.object({ order_id: queryText, items: itemsSchema });

const recap = customerRoute("POST /{id}/withdrawal/recap", {
  summary: "The first step of a withdrawal. It is not yet a notice",
  request: { params, body: body(asked) },
  responses: answers(
    z.object({ proposal: z.string().nullable(), text: z.string() }),
    "The recap, or with no `proposal`, why there is none",
  ),
});

const confirm = customerRoute("POST /{id}/withdrawal/confirm", {
  summary: "Give notice of withdrawal. If the proposal cannot be carried out, or there is none, it goes to staff",
  request: { params, body: body(asked.extend({ proposal: pathId.nullish() })) },
  responses: received,
});

export function guestRoutes(routes: Router, { desk, proxies }: ServerContext): void {
  const limitNotices = rateLimit(desk, "guest notices", NOTICES_PER_HOUR, 3600);

  routes.openapi(guestNotice, async (c) => {
    requireWithdrawal(desk);
    await limitNotices(clientAddress(c, proxies));
    const { locale, items, ...given } = c.req.valid("json");
    const notice = await takeNotice(desk, { ...given, items: items || null, customer_id: null }, locale);
    return c.json(await receivedJson(desk, notice, null), 200);
  });
}

export function signedInRoutes(routes: Router, { desk, load }: ServerContext): void {
  const limitNotices = rateLimit(desk, "customer notices", NOTICES_PER_HOUR, 3600);

  routes.use("/:id/withdrawal/*", (_c, next) => {
    requireWithdrawal(desk);
    return next();
  });

  routes.openapi(orders, async (c) => c.json(await ownOrders(desk, c.req.valid("param").id), 200));

  routes.openapi(recap, async (c) => {
    const { id } = c.req.valid("param");
    return c.json(await load.turn(id, () => recapOf(desk, id, c.req.valid("json"))), 200);
  });

  routes.openapi(confirm, async (c) => {
    const { id } = c.req.valid("param");
    await limitNotices((await desk.shop.conversation(id).transcript()).user ?? id);
    const { notice, receipt } = await load.turn(id, () => confirmNotice(desk, id, c.req.valid("json")));
    return c.json(await receivedJson(desk, notice, receipt), 200);
  });
}

async function receivedJson(desk: Desk, notice: Notice, receipt: string | null) {
  const isMailed = desk.mailer !== undefined && notice.acknowledgement_failure !== "rate_limited";
  const address = notice.email ?? (await addressOnRecord(desk, notice.customer_id));
  return {
    given_at: iso(notice.given_at),
    given_at_text: whenGiven(desk, notice, await languageOf(desk, notice)),
    mailed_to: isMailed && address ? address : null,
    receipt,
    // A guest who repeats a notice must not learn that it has been matched to an order.
    with_staff: !notice.is_verified || notice.status !== "accepted",
  };
}
