import { HOUR_MS } from "../../base/time.ts";
import type { Sql } from "../../db/database.ts";
import type { DeskEvent, Reaction } from "../../desk/events/reactions.ts";
import type { ShareReached } from "../../desk/shares/reached.ts";
import { UNPAID_LIMIT } from "../../shop/decisions/unpaid.ts";
import { recordAlert } from "./alerts.ts";

export const alertStaff: Reaction = async (cause, tx, emit) => {
  const reached = cause.type === "share_reached" ? cause : await unpaidLimitIn(cause, tx);
  if (!reached) return;
  const { share, at } = reached;
  const isDue = await claimAnnouncement(tx, reached);
  await recordAlert(tx, reached);
  if (isDue) await emit({ type: "shop_event", event: { type: "share.reached", subject: share, at } });
};

/** The shop's tools know nothing of the desk, so their refusal is read from the journal. */
async function unpaidLimitIn(cause: DeskEvent, tx: Sql): Promise<ShareReached | undefined> {
  if (cause.type !== "journal" || cause.event.type !== "called") return undefined;
  const { outcome, at } = cause.event;
  if (outcome.status !== "refused" || outcome.code !== UNPAID_LIMIT) return undefined;
  const { conversation } = cause;
  const row = await tx.selectFrom("conversations").select("user_id").where("id", "=", conversation).executeTakeFirst();
  if (!row?.user_id) return undefined;
  return {
    type: "share_reached",
    share: "unpaid_orders",
    holder: { kind: "customer", id: row.user_id },
    conversation,
    at,
  };
}

/**
 * True once an hour for a share, however many people reach it. Either way it locks the share's row, so that the alerts
 * of one share are written one after the other.
 */
async function claimAnnouncement(tx: Sql, { share, at }: ShareReached): Promise<boolean> {
  const claimed = await tx
    .insertInto("share_announcements")
    .values({ share, at })
    .onConflict((conflict) =>
      conflict
        .column("share")
        .doUpdateSet({ at })
        .where("share_announcements.at", "<=", at - HOUR_MS),
    )
    .returning("share")
    .execute();
  return claimed.length > 0;
}
