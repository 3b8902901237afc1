import type { ShopCurrency } from "../../import/mirror.ts";
import type { LedgerEntry } from "../../shop/ledger.ts";
import type { Sql } from "../database.ts";
import type { MirrorTables } from "../schema/mirror.ts";

/** The entries that hold no amount, unless they also refund. */
const WITHOUT_MONEY: LedgerEntry["kind"][] = [
  "address_change",
  "customer_address",
  "cancellation",
  "shipment",
  "task_done",
  "report",
];

export function currencyOf({ currency, currency_basis }: MirrorTables["shop"]): ShopCurrency | null {
  return currency === null ? null : { code: currency, basis: currency_basis };
}

/** An order placed in chat and a refund that waits for staff count too: the customer has agreed to their amounts. */
export async function hasMovedMoney(db: Sql): Promise<boolean> {
  const entry = await db
    .selectFrom("ledger")
    .select("id")
    .where((eb) => eb.or([eb("kind", "not in", WITHOUT_MONEY), eb("refunded", "!=", 0)]))
    .limit(1)
    .executeTakeFirst();
  const hold = await db.selectFrom("holds").select("id").limit(1).executeTakeFirst();
  return entry !== undefined || hold !== undefined;
}
