import { z } from "@hono/zod-openapi";
import { ROLES } from "../../desk/access.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { idParams as params, time } from "../../server/fields.ts";
import { adminRoute, answers, answersNothing, body, json, problems } from "../../server/route.ts";
import { accountJson, createAccount, listAccounts, removeAccount, setPassword } from "./accounts.ts";
import { randomPassword } from "./passwords.ts";

const person = z.object({ email: z.string(), name: z.string(), role: z.enum(ROLES) });
const accountSchema = person.extend({ id: z.string(), created_at: time }).openapi("Account");
const password = z.string().describe("Shown this once");

const list = adminRoute("GET /accounts", {
  summary: "The staff's accounts",
  responses: answers(z.object({ items: z.array(accountSchema) }), "All of them"),
});

const add = adminRoute("POST /accounts", {
  summary: "Add an account, with a random password",
  request: { body: body(person) },
  responses: { 201: json(accountSchema.extend({ password }), "The account"), ...problems },
});

const reset = adminRoute("POST /accounts/{id}/password", {
  summary: "Give an account a new random password, and end its sessions",
  request: { params },
  responses: answers(z.object({ password }), "The password"),
});

const remove = adminRoute("DELETE /accounts/{id}", {
  summary: "Remove an account. Its name stays on what it decided",
  request: { params },
  responses: answersNothing,
});

export function accountRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const { database } = desk.store;

  routes.openapi(list, async (c) => c.json({ items: (await listAccounts(database)).map(accountJson) }, 200));

  routes.openapi(add, async (c) => {
    const password = randomPassword();
    const account = await createAccount(database, { ...c.req.valid("json"), password }, desk.now());
    return c.json({ ...accountJson(account), password }, 201);
  });

  routes.openapi(reset, async (c) => {
    const password = randomPassword();
    await setPassword(database, c.req.valid("param").id, password);
    return c.json({ password }, 200);
  });

  routes.openapi(remove, async (c) => {
    await removeAccount(database, c.req.valid("param").id);
    return c.body(null, 204);
  });
}
