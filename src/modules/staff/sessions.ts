// The sessions of staff who have signed in.
import { randomBytes } from "node:crypto";
import type { Sql } from "../../db/database.ts";
import { sha256 } from "../../desk/access.ts";
import type { Desk } from "../../desk/desk.ts";
import { ACCOUNT_COLUMNS, type Account } from "./accounts.ts";
import { rememberDevice } from "./devices.ts";

export const SESSION_SECONDS = 7 * 24 * 60 * 60;

/** What a browser is given as it signs in. */
export type Tokens = { session: string; device: string };

/** `device` is the token that the browser had from an earlier sign-in. */
export async function openSession(tx: Sql, accountId: string, now: number, device?: string): Promise<Tokens> {
  const token = randomBytes(32).toString("base64url");
  const session = { hash: sha256(token), account_id: accountId, expires_at: now + SESSION_SECONDS * 1000 };
  await tx.insertInto("staff_sessions").values(session).execute();
  return { session: token, device: await rememberDevice(tx, accountId, now, device) };
}

export async function closeOtherSessions(tx: Sql, accountId: string, token: string): Promise<void> {
  await tx
    .deleteFrom("staff_sessions")
    .where("account_id", "=", accountId)
    .where("hash", "!=", sha256(token))
    .execute();
}

export function accountOfSession({ store, now }: Desk, token: string): Promise<Account | undefined> {
  return store.database.sql
    .selectFrom("staff_sessions")
    .innerJoin("staff_accounts", "id", "account_id")
    .select(ACCOUNT_COLUMNS)
    .where("hash", "=", sha256(token))
    .where("expires_at", ">", now())
    .executeTakeFirst();
}

export async function closeSession({ store }: Desk, token: string): Promise<void> {
  await store.database.write([], (tx) => tx.deleteFrom("staff_sessions").where("hash", "=", sha256(token)).execute());
}

export function forgetExpiredSessions({ store, now }: Desk): Promise<void> {
  return store.database.write([], async (tx) => {
    await tx.deleteFrom("staff_sessions").where("expires_at", "<=", now()).execute();
    await tx.deleteFrom("staff_tries").where("until", "<=", now()).execute();
  });
}
