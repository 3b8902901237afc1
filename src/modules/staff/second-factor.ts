// Codes from an authenticator app (TOTP, RFC 6238), and the recovery codes that stand in for them.
// The functions that take a transaction need `ACCOUNTS_LOCK`, which is what makes a code work once over all servers.
import { Secret, TOTP } from "otpauth";
import type { Sql } from "../../db/database.ts";
import { sha256 } from "../../desk/access.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { Account } from "./accounts.ts";
import { deleteSecondFactor, hasSecondFactor, keyIn, storedKey } from "./stored-factors.ts";

const RECOVERY_CODES = 10;
/** 80 bits cannot be found from their hash, so these need no slow hash as a password does. */
const RECOVERY_CODE_BYTES = 10;
/** The codes of the step before and the step after are accepted too, since clocks differ. */
const STEPS_ASIDE = 1;

/** Makes a key for the app. Signing in is as before until a first code shows that the app has it. */
export async function beginEnrolment(tx: Sql, desk: Desk, { id, email }: Account) {
  if (await hasSecondFactor(tx, id)) throw alreadyOn();
  const secret = new Secret();
  await deleteSecondFactor(tx, id);
  const factor = { account_id: id, ...storedKey(secret.base32, desk.secret), last_step: null };
  await tx.insertInto("staff_second_factors").values(factor).execute();
  // Apps read a colon as the end of the issuer's name.
  const issuer = (desk.config.name ?? "Guichet").replaceAll(":", " ");
  return { key: secret.base32, uri: new TOTP({ issuer, label: email, secret }).toString() };
}

/** Returns the recovery codes. */
export async function finishEnrolment(tx: Sql, desk: Desk, accountId: string, code: string): Promise<string[]> {
  if (await hasSecondFactor(tx, accountId)) throw alreadyOn();
  await spendAppCode(tx, desk, accountId, plain(code));
  return renewRecoveryCodes(tx, accountId);
}

/** Takes either kind of code, and throws if it is wrong or used. */
export async function spendCode(tx: Sql, desk: Desk, accountId: string, typed: string): Promise<void> {
  const code = plain(typed);
  if (isAppCode(code)) return spendAppCode(tx, desk, accountId, code);
  const own = tx.deleteFrom("staff_recovery_codes").where("account_id", "=", accountId);
  if (!(await own.where("hash", "=", sha256(code)).returning("hash").executeTakeFirst())) throw wrongCode();
}

/** The earlier ones stop working. */
export async function renewRecoveryCodes(tx: Sql, accountId: string): Promise<string[]> {
  if (!(await hasSecondFactor(tx, accountId))) throw new GuichetError("conflict", "the account has no second factor");
  const codes = Array.from({ length: RECOVERY_CODES }, () => new Secret({ size: RECOVERY_CODE_BYTES }).base32);
  await tx.deleteFrom("staff_recovery_codes").where("account_id", "=", accountId).execute();
  const rows = codes.map((code) => ({ account_id: accountId, hash: sha256(code) }));
  await tx.insertInto("staff_recovery_codes").values(rows).execute();
  return codes.map((code) => code.replace(/(.{4})(?=.)/g, "$1-"));
}

export async function secondFactorOf({ store, secret }: Desk, accountId: string) {
  const db = store.database.sql;
  const factor = await factorOf(db, accountId);
  const codes = await db
    .selectFrom("staff_recovery_codes")
    .select("hash")
    .where("account_id", "=", accountId)
    .execute();
  const standing = (status: "off" | "on" | "unreadable") => ({ status, recovery_codes_left: codes.length });
  if (!factor || factor.last_step === null) return standing("off");
  return standing(keyIn(factor, secret) === undefined ? "unreadable" : "on");
}

async function spendAppCode(tx: Sql, { secret, now }: Desk, accountId: string, code: string): Promise<void> {
  const factor = await factorOf(tx, accountId);
  if (!factor) throw new GuichetError("conflict", "there is no key to confirm: ask for one first");
  const key = keyIn(factor, secret);
  if (key === undefined) {
    const advice = "use a recovery code, or ask an admin to clear the second factor";
    throw new GuichetError(
      "key_unreadable",
      `GUICHET_SECRET has changed, so the app's codes cannot be checked: ${advice}`,
    );
  }
  const totp = new TOTP({ secret: key });
  const timestamp = now();
  const offset = isAppCode(code) ? totp.validate({ token: code, timestamp, window: STEPS_ASIDE }) : null;
  if (offset === null) throw wrongCode();
  const step = totp.counter({ timestamp }) + offset;
  if (step <= (factor.last_step ?? 0)) throw wrongCode();
  // Storing the key again seals one that dates from before the desk had a secret.
  const spent = { last_step: step, ...storedKey(key, secret) };
  await tx.updateTable("staff_second_factors").set(spent).where("account_id", "=", accountId).execute();
}

function factorOf(db: Sql, accountId: string) {
  return db.selectFrom("staff_second_factors").selectAll().where("account_id", "=", accountId).executeTakeFirst();
}

/** Apps show a code with a space in it, and recovery codes are shown with dashes. */
function plain(code: string): string {
  return code.replace(/[\s-]/g, "").toUpperCase();
}

function isAppCode(code: string): boolean {
  return /^\d{6}$/.test(code);
}

function wrongCode(): GuichetError {
  return new GuichetError("wrong_code", "the code is wrong, or has been used already");
}

function alreadyOn(): GuichetError {
  return new GuichetError("conflict", "the account has a second factor already: switch it off first");
}
