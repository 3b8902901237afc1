import { z } from "@hono/zod-openapi";
import { ROLES } from "../../desk/access.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { idParams as params, time } from "../../server/fields.ts";
import { adminRoute, answers, answersNothing, body, json, problems } from "../../server/route.ts";
import {
  type Account,
  accountJson,
  clearSecondFactor,
  createAccount,
  editAccount,
  listAccounts,
  removeAccount,
  setPassword,
} from "./accounts.ts";
import { randomPassword } from "./passwords.ts";
import { withSecondFactor } from "./stored-factors.ts";

const person = z.object({ email: z.string(), name: z.string(), role: z.enum(ROLES) });
const accountSchema = person
  .extend({ id: z.string(), has_second_factor: z.boolean(), created_at: time })
  .openapi("Account");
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

const edit = adminRoute("PUT /accounts/{id}", {
  summary: "Change an account's name, address or role. What is left out stays as it is",
  request: { params, body: body(person.partial().strict()) },
  responses: answers(accountSchema, "The account"),
});

const clear = adminRoute("DELETE /accounts/{id}/second-factor", {
  summary: "Clear a colleague's second factor, and end their sessions",
  request: { params },
  responses: answersNothing,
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
  const shown = (account: Account, enrolled: Set<string>) => ({
    ...accountJson(account),
    has_second_factor: enrolled.has(account.id),
  });

  routes.openapi(list, async (c) => {
    const enrolled = await withSecondFactor(database.sql);
    return c.json({ items: (await listAccounts(database)).map((account) => shown(account, enrolled)) }, 200);
  });

  routes.openapi(add, async (c) => {
    const password = randomPassword();
    const account = await createAccount(database, { ...c.req.valid("json"), password }, desk.now());
    return c.json({ ...accountJson(account), has_second_factor: false, password }, 201);
  });

  routes.openapi(edit, async (c) => {
    const account = await editAccount(database, c.req.valid("param").id, c.req.valid("json"));
    return c.json(shown(account, await withSecondFactor(database.sql)), 200);
  });

  routes.openapi(clear, async (c) => {
    const { id } = c.req.valid("param");
    if (id === c.var.staff.session?.accountId)
      throw new GuichetError("forbidden", "switching off your own second factor needs your password");
    await clearSecondFactor(database, id);
    return c.body(null, 204);
  });

  routes.openapi(reset, async (c) => {
    const password = randomPassword();
    await setPassword(database, c.req.valid("param").id, password, async () => {});
    return c.json({ password }, 200);
  });

  routes.openapi(remove, async (c) => {
    await removeAccount(database, c.req.valid("param").id);
    return c.body(null, 204);
  });
}
