import type { ShopCurrency } from "../../import/mirror.ts";
import { KINDS_WITHOUT_MONEY } from "../../shop/entry.ts";
import type { Sql } from "../database.ts";
import type { MirrorTables } from "../schema/mirror.ts";

export function currencyOf({ currency, currency_basis }: MirrorTables["shop"]): ShopCurrency | null {
  return currency === null ? null : { code: currency, basis: currency_basis };
}

/** An order placed in chat and a refund that waits for staff count too: the customer has agreed to their amounts. */
export async function hasMovedMoney(db: Sql): Promise<boolean> {
  const entry = await db
    .selectFrom("ledger")
    .select("id")
    .where((eb) => eb.or([eb("kind", "not in", KINDS_WITHOUT_MONEY), eb("refunded", "!=", 0)]))
    .limit(1)
    .executeTakeFirst();
  const hold = await db.selectFrom("holds").select("id").limit(1).executeTakeFirst();
  return entry !== undefined || hold !== undefined;
}
