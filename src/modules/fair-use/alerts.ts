// The list of who has reached which share. It names network addresses, so it is short and does not last.
import { sql } from "kysely";
import { DAY_MS, HOUR_MS, iso } from "../../base/time.ts";
import type { Sql } from "../../db/database.ts";
import type { Desk } from "../../desk/desk.ts";
import type { ShareReached } from "../../desk/shares/reached.ts";
import type { Customer } from "../../shop/records.ts";

export const KEPT_DAYS = 7;
/** For each share apart, so that a flood of one kind hides no other. */
export const KEPT_PER_SHARE = 20;

/** A holder has one alert for a share. It becomes new again if they reach that share an hour later or more. */
export async function recordAlert(tx: Sql, { share, holder, conversation, at }: ShareReached): Promise<void> {
  const latest = { conversation_id: conversation ?? null, at, is_seen: 0 } as const;
  await tx
    .insertInto("share_alerts")
    .values({ share, holder_kind: holder.kind, holder_id: "id" in holder ? holder.id : "", ...latest })
    .onConflict((conflict) =>
      conflict
        .columns(["share", "holder_kind", "holder_id"])
        .doUpdateSet(latest)
        .where("share_alerts.at", "<=", at - HOUR_MS),
    )
    .execute();

  const ofShare = tx.selectFrom("share_alerts").select(["holder_kind", "holder_id"]).where("share", "=", share);
  await tx
    .deleteFrom("share_alerts")
    .where("share", "=", share)
    .where(sql`(holder_kind, holder_id)`, "not in", ofShare.orderBy("at", "desc").limit(KEPT_PER_SHARE))
    .execute();
}

/** The latest comes first. `name` is that of the customer or the member of staff, if they are still known. */
export async function listAlerts({ store }: Desk) {
  const alerts = await store.database.sql
    .selectFrom("share_alerts")
    .leftJoin("staff_accounts", (join) =>
      join.onRef("staff_accounts.id", "=", "holder_id").on("holder_kind", "=", "staff"),
    )
    .leftJoin("customers", (join) => join.onRef("customers.id", "=", "holder_id").on("holder_kind", "=", "customer"))
    .selectAll("share_alerts")
    .select(["staff_accounts.name as staff", "customers.record as customer"])
    .orderBy("at", "desc")
    .execute();
  return alerts.map(({ staff, customer, ...alert }) => {
    const record: Customer | null = JSON.parse(customer ?? "null");
    return { ...alert, name: staff ?? record?.name ?? null };
  });
}

export async function markSeen({ store }: Desk, until: number): Promise<void> {
  await store.database.write([], (tx) =>
    tx.updateTable("share_alerts").set({ is_seen: 1 }).where("at", "<=", until).execute(),
  );
}

export async function forgetOldAlerts({ store, now }: Desk): Promise<void> {
  const oldest = now() - KEPT_DAYS * DAY_MS;
  await store.database.write([], (tx) => tx.deleteFrom("share_alerts").where("at", "<", oldest).execute());
}

export async function alertsAbout(db: Sql, customerIds: string[]) {
  const own = db.selectFrom("share_alerts").where("holder_kind", "=", "customer").where("holder_id", "in", customerIds);
  return (await own.select(["share", "at"]).execute()).map(({ share, at }) => ({ share, at: iso(at) }));
}
