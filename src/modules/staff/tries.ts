// Limits guesses at a password or a code, for each account and for each client, over all servers.
import { sql } from "kysely";
import { MINUTE_MS } from "../../base/time.ts";
import { sha256 } from "../../desk/access.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";
import { type Credentials, credentialsOf, normalEmail } from "./accounts.ts";

const WINDOW_MINUTES = 15;
const TRIES_PER_ACCOUNT = 10;
const TRIES_PER_ADDRESS = 30;

/** `address` is the client's. */
export type Guesser = { email: string; address: string };

/** The try counts as a wrong one if `check` throws. An unknown e-mail has the same limits as any other. */
export async function countingTry<T>(
  desk: Desk,
  { email, address }: Guesser,
  check: (found: Credentials | undefined) => Promise<T>,
): Promise<T> {
  const { database } = desk.store;
  const found = await credentialsOf(database, email);
  const byAddress = sha256(`address ${address}`);
  // With the hash in the key, resetting the password of an account that is locked out lets its owner in at once.
  const byAccount = sha256(`account ${normalEmail(email)} ${found?.passwordHash}`);
  // Tries are counted before the check, so that those sent together cannot slip past the limit.
  await countTry(desk, byAddress, TRIES_PER_ADDRESS);
  await countTry(desk, byAccount, TRIES_PER_ACCOUNT);
  const result = await check(found);
  for (const key of [byAddress, byAccount])
    await database.write([], (tx) =>
      tx.updateTable("staff_tries").set({ tries: sql`tries - 1` }).where("key", "=", key).execute(),
    );
  return result;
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
