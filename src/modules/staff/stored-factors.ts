// How second factors are kept. An app's key cannot be hashed, so it is sealed with the desk's secret if there is one.
import { createHash } from "node:crypto";
import { seal, unseal } from "../../base/seal.ts";
import type { Sql } from "../../db/database.ts";
import type { Tables } from "../../db/schema/index.ts";

type Stored = Pick<Tables["staff_second_factors"], "key" | "is_sealed">;

export function storedKey(key: string, secret: string | undefined): Stored {
  return secret ? { key: seal(key, sealingKey(secret)), is_sealed: 1 } : { key, is_sealed: 0 };
}

/** Undefined if it was sealed with another secret. */
export function keyIn({ key, is_sealed: isSealed }: Stored, secret: string | undefined): string | undefined {
  if (!isSealed) return key;
  try {
    return unseal(key, sealingKey(secret ?? ""));
  } catch {
    return undefined;
  }
}

/** The addresses of the accounts whose codes cannot be checked with this secret. */
export async function unreadableFactors(db: Sql, secret: string | undefined): Promise<string[]> {
  const factors = await db
    .selectFrom("staff_second_factors")
    .innerJoin("staff_accounts", "id", "account_id")
    .select(["email", "key", "is_sealed"])
    .where("last_step", "is not", null)
    .execute();
  return factors.filter((factor) => keyIn(factor, secret) === undefined).map(({ email }) => email);
}

/** Returns whether it was on. */
export async function deleteSecondFactor(tx: Sql, id: string): Promise<boolean> {
  const wasOn = await hasSecondFactor(tx, id);
  await tx.deleteFrom("staff_second_factors").where("account_id", "=", id).execute();
  await tx.deleteFrom("staff_recovery_codes").where("account_id", "=", id).execute();
  return wasOn;
}

export async function hasSecondFactor(db: Sql, id: string): Promise<boolean> {
  return (await withSecondFactor(db)).has(id);
}

/** The ids of the accounts that have one switched on. */
export async function withSecondFactor(db: Sql): Promise<Set<string>> {
  const on = db.selectFrom("staff_second_factors").select("account_id").where("last_step", "is not", null);
  return new Set((await on.execute()).map((row) => row.account_id));
}

function sealingKey(secret: string): Buffer {
  return createHash("sha256").update(`second factor ${secret}`).digest();
}
