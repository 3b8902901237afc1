import type { z } from "@hono/zod-openapi";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { answers, body, staffRoute } from "../../server/route.ts";
import type { Caller } from "../../server/staff-auth.ts";
import { askedSchema, confirmedSchema, previewSchema, resultSchema } from "./action-schemas.ts";
import { tellCustomer } from "./telling.ts";

const preview = staffRoute("POST /order-actions/preview", {
  summary: "What an action on an order would do, and whether it would wait for approval. Nothing is changed",
  request: { body: body(askedSchema) },
  responses: answers(previewSchema, "Its terms, or why it is refused"),
});

const confirm = staffRoute("POST /order-actions", {
  summary: "Carry out an action on the terms of its preview, with no model. Past a limit, it waits for approval",
  request: { body: body(confirmedSchema) },
  responses: answers(resultSchema, "What came of it: a refusal is an answer"),
});

export function actionRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(preview, async (c) =>
    c.json(await desk.shop.orderActions.preview(askedBy(c.var.staff, c.req.valid("json"))), 200),
  );
  routes.openapi(confirm, async (c) => c.json(await carryOut(desk, c.var.staff, c.req.valid("json")), 200));
}

function askedBy(
  { role }: Caller,
  { customer_id, order_id, action, input = {}, locale }: z.output<typeof askedSchema>,
) {
  return { customer: customer_id, order: order_id, action, input, role, locale };
}

async function carryOut(
  desk: Desk,
  caller: Caller,
  confirmed: z.output<typeof confirmedSchema>,
): Promise<z.output<typeof resultSchema>> {
  const { terms, key, conversation_id: conversation, tell_customer: tell } = confirmed;
  const asked = askedBy(caller, confirmed);
  if (conversation !== undefined) await requireOwnConversation(desk, conversation, asked.customer);
  else if (tell) throw new GuichetError("bad_input", "tell_customer needs the conversation_id in which to tell them");

  const { orderActions } = desk.shop;
  const author = { staff: caller.name, account: caller.session?.accountId };
  const { run: trace, ...result } = await orderActions.confirm({ ...asked, ...author, terms, key, conversation, tell });
  if (result.status === "refused") {
    if (result.reason !== "terms_changed") return { status: "refused", preview: result, trace };
    return { status: "changed", preview: await orderActions.preview(asked), trace };
  }
  // The action stands even if this fails, and its stored job then tells the customer.
  await tellCustomer(desk, trace).catch((error) => desk.onError(error, { conversation: trace, source: "orders" }));
  return { ...result, trace };
}

/** A receipt must never reach another customer. */
async function requireOwnConversation({ store }: Desk, id: string, customer: string): Promise<void> {
  const conversations = store.database.sql.selectFrom("conversations").select(["user_id", "agent"]);
  const found = await conversations.where("id", "=", id).executeTakeFirst();
  if (found?.user_id !== customer || found.agent === null)
    throw new GuichetError("bad_input", `conversation_id: customer ${customer} has no conversation ${id}`);
}
