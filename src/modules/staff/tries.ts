// Limits guesses at a password or a code, over all servers, in such a way that a stranger's do not lock staff out.
import { sql } from "kysely";
import { MINUTE_MS } from "../../base/time.ts";
import { sha256 } from "../../desk/access.ts";
import type { Desk } from "../../desk/desk.ts";
import { reportShare, type ShareHolder } from "../../desk/shares/reached.ts";
import { GuichetError } from "../../runtime/index.ts";
import { type Credentials, credentialsOf, normalEmail } from "./accounts.ts";
import { isKnownDevice } from "./devices.ts";

const WINDOW_MINUTES = 15;
const TRIES_PER_KNOWN_DEVICE = 10;
/** The rest are for all other browsers. */
const TRIES_PER_ADDRESS = 30;
const TRIES_PER_ACCOUNT_AND_ADDRESS = 10;
const TRIES_PER_ACCOUNT = 50;
/** A code has only six digits. Nobody gets to try one without the password, so no stranger can use these up. */
const CODES_PER_ACCOUNT = 10;

/** `address` is the client's, and `device` is its cookie for this account, if it has one. */
export type Guesser = { email: string; address: string; device: string | undefined };

/** Runs the check of a second factor's code, under the further limit on those. */
type CountingCode = <T>(check: () => Promise<T>) => Promise<T>;

/** `holder` is whom staff are told about when it is passed. */
type Limit = { name: string; most: number; holder: ShareHolder };

/** The try counts as a wrong one if `check` throws. An unknown e-mail has the same limits as any other. */
export async function countingTry<T>(
  desk: Desk,
  guesser: Guesser,
  check: (found: Credentials | undefined, countingCode: CountingCode) => Promise<T>,
): Promise<T> {
  const found = await credentialsOf(desk.store.database, guesser.email);
  const { onTries, onCodes } = await limitsFor(desk, guesser, found);
  return counting(desk, onTries, () => check(found, (checkCode) => counting(desk, onCodes, checkCode)));
}

async function limitsFor(
  { store, now }: Desk,
  { email, address, device }: Guesser,
  found: Credentials | undefined,
): Promise<{ onTries: Limit[]; onCodes: Limit[] }> {
  const client: ShareHolder = { kind: "address", id: address };
  const holder: ShareHolder = found ? { kind: "staff", id: found.account.id } : client;
  // An unknown e-mail is looked up too, so that the time taken does not tell it from a known one.
  if (device && (await isKnownDevice(store.database.sql, found?.account.id ?? "", device, now())))
    return { onTries: [{ name: `device ${device}`, most: TRIES_PER_KNOWN_DEVICE, holder }], onCodes: [] };

  // With the hash in the name, resetting the password of an account that is locked out lets its owner in at once.
  const account = `${normalEmail(email)} ${found?.passwordHash}`;
  return {
    // The account's own limit comes last, so that what an address is refused does not count against it.
    onTries: [
      { name: `address ${address}`, most: TRIES_PER_ADDRESS, holder: client },
      { name: `from ${address} ${account}`, most: TRIES_PER_ACCOUNT_AND_ADDRESS, holder },
      { name: `account ${account}`, most: TRIES_PER_ACCOUNT, holder },
    ],
    onCodes: [{ name: `codes ${account}`, most: CODES_PER_ACCOUNT, holder }],
  };
}

/** A try is counted before its check and taken back after it, so that those sent together cannot slip past a limit. */
async function counting<T>(desk: Desk, limits: Limit[], check: () => Promise<T>): Promise<T> {
  for (const limit of limits) await countTry(desk, limit);
  const result = await check();
  for (const { name } of limits)
    await desk.store.database.write([], (tx) =>
      tx.updateTable("staff_tries").set({ tries: sql`tries - 1` }).where("key", "=", sha256(name)).execute(),
    );
  return result;
}

async function countTry(desk: Desk, { name, most, holder }: Limit): Promise<void> {
  const [key, now] = [sha256(name), desk.now()];
  const { tries } = await desk.store.database.write([], async (tx) => {
    await tx.deleteFrom("staff_tries").where("key", "=", key).where("until", "<=", now).execute();
    const until = now + WINDOW_MINUTES * MINUTE_MS;
    // A window that was opened before the clock was set back lasts no longer than a new one.
    await tx.updateTable("staff_tries").set({ until }).where("key", "=", key).where("until", ">", until).execute();
    return tx
      .insertInto("staff_tries")
      .values({ key, tries: 1, until })
      .onConflict((conflict) => conflict.column("key").doUpdateSet({ tries: sql`staff_tries.tries + 1` }))
      .returning("tries")
      .executeTakeFirstOrThrow();
  });
  if (tries <= most) return;
  await reportShare(desk, { share: "passwords", holder });
  throw new GuichetError("rate_limited", `too many tries: wait up to ${WINDOW_MINUTES} minutes`);
}
