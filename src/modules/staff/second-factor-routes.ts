// One's own second factor.
import { z } from "@hono/zod-openapi";
import type { Context } from "hono";
import type { Sql } from "../../db/database.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { answers, answersNothing, body, staffRoute } from "../../server/route.ts";
import type { AdminEnv } from "../../server/staff-auth.ts";
import { ACCOUNTS_LOCK, type Account } from "./accounts.ts";
import { beginEnrolment, finishEnrolment, renewRecoveryCodes, secondFactorOf } from "./second-factor.ts";
import { guesserOf, sessionOf, typedCode, typedPassword } from "./session-routes.ts";
import { closeOtherSessions } from "./sessions.ts";
import { confirmPassword } from "./sign-in.ts";
import { deleteSecondFactor } from "./stored-factors.ts";
import { countingTry } from "./tries.ts";

const withPassword = { body: body(z.object({ password: typedPassword })) };
const answersCodes = answers(z.object({ recovery_codes: z.array(z.string()) }), "They are shown this once");

const standingSchema = z.object({
  status: z.enum(["off", "on", "unreadable"]).describe("`unreadable` after GUICHET_SECRET has changed"),
  recovery_codes_left: z.int(),
});

const read = staffRoute("GET /session/second-factor", {
  summary: "Whether one has a second factor",
  responses: answers(standingSchema, "How it stands"),
});

const begin = staffRoute("POST /session/second-factor", {
  summary: "Get a key for an authenticator app. It does nothing until it is confirmed",
  request: withPassword,
  responses: answers(z.object({ key: z.string(), uri: z.string().describe("For a QR code") }), "The key"),
});

const confirm = staffRoute("POST /session/second-factor/confirm", {
  summary: "Switch the second factor on with a first code, which ends one's other sessions",
  request: { body: body(z.object({ code: typedCode })) },
  responses: answersCodes,
});

const renew = staffRoute("POST /session/second-factor/recovery-codes", {
  summary: "Replace one's recovery codes",
  request: withPassword,
  responses: answersCodes,
});

const switchOff = staffRoute("POST /session/second-factor/switch-off", {
  summary: "Switch one's second factor off",
  request: withPassword,
  responses: answersNothing,
});

export function secondFactorRoutes(routes: AdminRouter, { desk, proxies }: ServerContext): void {
  const { database } = desk.store;
  const guesser = (c: Context<AdminEnv>) => guesserOf(c, sessionOf(c.var.staff).email, proxies);

  async function afterPassword<T>(c: Context<AdminEnv>, password: string, work: (tx: Sql, own: Account) => Promise<T>) {
    const account = await confirmPassword(desk, { ...guesser(c), password });
    return database.write([ACCOUNTS_LOCK], (tx) => work(tx, account));
  }

  routes.openapi(read, async (c) => c.json(await secondFactorOf(desk, sessionOf(c.var.staff).accountId), 200));

  routes.openapi(begin, async (c) => {
    const key = await afterPassword(c, c.req.valid("json").password, (tx, own) => beginEnrolment(tx, desk, own));
    return c.json(key, 200);
  });

  routes.openapi(confirm, async (c) => {
    const { accountId, token } = sessionOf(c.var.staff);
    const codes = await countingTry(desk, guesser(c), () =>
      database.write([ACCOUNTS_LOCK], async (tx) => {
        const recoveryCodes = await finishEnrolment(tx, desk, accountId, c.req.valid("json").code);
        await closeOtherSessions(tx, accountId, token);
        return recoveryCodes;
      }),
    );
    return c.json({ recovery_codes: codes }, 200);
  });

  routes.openapi(renew, async (c) => {
    const codes = await afterPassword(c, c.req.valid("json").password, (tx, { id }) => renewRecoveryCodes(tx, id));
    return c.json({ recovery_codes: codes }, 200);
  });

  routes.openapi(switchOff, async (c) => {
    await afterPassword(c, c.req.valid("json").password, (tx, { id }) => deleteSecondFactor(tx, id));
    return c.body(null, 204);
  });
}
