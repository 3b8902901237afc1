// Signing staff in: a password is traded for a session, and tries are limited.
import { randomBytes } from "node:crypto";
import { sql } from "kysely";
import { MINUTE_MS } from "../../base/time.ts";
import { sha256, unauthorized } from "../../desk/access.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";
import {
  ACCOUNT_COLUMNS,
  ACCOUNTS_LOCK,
  type Account,
  type Credentials,
  credentialsOf,
  normalEmail,
} from "./accounts.ts";
import { verifyPassword } from "./passwords.ts";

export const SESSION_SECONDS = 7 * 24 * 60 * 60;
const WINDOW_MINUTES = 15;
const TRIES_PER_ACCOUNT = 10;
const TRIES_PER_ADDRESS = 30;

/** `address` is the client's. */
type Try = { email: string; password: string; address: string };

export async function openSession(desk: Desk, attempt: Try): Promise<{ token: string; account: Account }> {
  const wrong = () => unauthorized("the e-mail address or the password is wrong");
  const found = await checkPassword(desk, attempt);
  if (!found) throw wrong();
  const { account, passwordHash } = found;
  const token = randomBytes(32).toString("base64url");
  const session = { hash: sha256(token), account_id: account.id, expires_at: desk.now() + SESSION_SECONDS * 1000 };

  await desk.store.database.write([ACCOUNTS_LOCK], async (tx) => {
    // The password may have been changed while it was being checked.
    const present = await tx
      .selectFrom("staff_accounts")
      .select("password")
      .where("id", "=", account.id)
      .executeTakeFirst();
    if (present?.password !== passwordHash) throw wrong();
    await tx.insertInto("staff_sessions").values(session).execute();
  });
  return { token, account };
}

/** An unknown e-mail gets the same answer, limits and delay as a wrong password. */
export async function checkPassword(desk: Desk, { email, password, address }: Try): Promise<Credentials | undefined> {
  const { database } = desk.store;
  const found = await credentialsOf(database, email);
  const byAddress = sha256(`address ${address}`);
  // With the hash in the key, resetting the password of an account that is locked out lets its owner in at once.
  const byAccount = sha256(`account ${normalEmail(email)} ${found?.passwordHash}`);
  // Tries are counted before the check, so that those sent together cannot slip past the limit.
  await countTry(desk, byAddress, TRIES_PER_ADDRESS);
  await countTry(desk, byAccount, TRIES_PER_ACCOUNT);
  if (!(await verifyPassword(password, found?.passwordHash))) return undefined;
  for (const key of [byAddress, byAccount])
    await database.write([], (tx) =>
      tx.updateTable("staff_tries").set({ tries: sql`tries - 1` }).where("key", "=", key).execute(),
    );
  return found;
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

async function countTry(desk: Desk, key: string, most: number): Promise<void> {
  const now = desk.now();
  const { tries } = await desk.store.database.write([], async (tx) => {
    await tx.deleteFrom("staff_tries").where("key", "=", key).where("until", "<=", now).execute();
    return tx
      .insertInto("staff_tries")
      .values({ key, tries: 1, until: now + WINDOW_MINUTES * MINUTE_MS })
      .onConflict((conflict) => conflict.column("key").doUpdateSet({ tries: sql`staff_tries.tries + 1` }))
      .returning("tries")
      .executeTakeFirstOrThrow();
  });
  if (tries > most) throw new GuichetError("rate_limited", `too many tries: wait up to ${WINDOW_MINUTES} minutes`);
}
