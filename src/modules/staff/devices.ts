// The browsers in which someone has signed in before. Their tries are counted apart from everyone else's, so that a
// stranger's guesses cannot lock them out. OWASP calls this a device cookie. It signs nobody in.
import { randomBytes } from "node:crypto";
import type { Sql } from "../../db/database.ts";
import { sha256 } from "../../desk/access.ts";

export const DEVICE_SECONDS = 365 * 24 * 60 * 60;
/** For each account. One more forgets the one that has gone longest without signing in. */
const MAX_DEVICES = 10;

/** Returns the browser's token, which replaces its `earlier` one. */
export async function rememberDevice(tx: Sql, accountId: string, now: number, earlier = ""): Promise<string> {
  const token = randomBytes(32).toString("base64url");
  const others = devicesOf(tx, accountId).where("hash", "!=", sha256(earlier));
  const kept = others.orderBy("expires_at", "desc").limit(MAX_DEVICES - 1);
  await tx.deleteFrom("staff_devices").where("account_id", "=", accountId).where("hash", "not in", kept).execute();
  const device = { hash: sha256(token), account_id: accountId, expires_at: now + DEVICE_SECONDS * 1000 };
  await tx.insertInto("staff_devices").values(device).execute();
  return token;
}

export async function isKnownDevice(db: Sql, accountId: string, token: string, now: number): Promise<boolean> {
  const device = devicesOf(db, accountId).where("hash", "=", sha256(token)).where("expires_at", ">", now);
  return (await device.executeTakeFirst()) !== undefined;
}

function devicesOf(db: Sql, accountId: string) {
  return db.selectFrom("staff_devices").select("hash").where("account_id", "=", accountId);
}
