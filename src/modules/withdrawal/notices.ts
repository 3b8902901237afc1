// The table of notices, and a notice as staff are sent it.

import { iso, isoOrNull } from "../../base/time.ts";
import type { Sql } from "../../db/database.ts";
import { type Paging, pageOf, past, timeKey } from "../../db/paging.ts";
import type { Tables } from "../../db/schema/index.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";

export type Notice = Tables["withdrawals"];

export function findNotice(db: Sql, id: string): Promise<Notice | undefined> {
  return db.selectFrom("withdrawals").selectAll().where("id", "=", id).executeTakeFirst();
}

export async function requireNotice(db: Sql, id: string): Promise<Notice> {
  const notice = await findNotice(db, id);
  if (!notice) throw new GuichetError("not_found", `there is no notice ${id}`);
  return notice;
}

export async function changeNotice(tx: Sql, id: string, columns: Partial<Notice>): Promise<void> {
  await tx.updateTable("withdrawals").set(columns).where("id", "=", id).execute();
}

/** Whether nothing has been done about it, and nothing waits to be. */
export function canBeMatched({ status }: Notice): boolean {
  return status !== "accepted" && status !== "awaiting_approval";
}

interface NoticeFilter {
  conversation?: string;
  status?: Notice["status"];
  isAcknowledged?: boolean;
}

/** The latest comes first. */
export async function listNotices(db: Sql, filter: NoticeFilter, { limit, after }: Paging) {
  const { conversation, status, isAcknowledged } = filter;
  let query = db
    .selectFrom("withdrawals")
    .selectAll()
    .where(past("given_at", "desc", after));
  if (conversation !== undefined) query = query.where("conversation_id", "=", conversation);
  if (status !== undefined) query = query.where("status", "=", status);
  if (isAcknowledged !== undefined) query = query.where("acknowledged_at", isAcknowledged ? "is not" : "is", null);
  const rows = await query
    .orderBy("given_at", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  const { items, next } = pageOf(rows, limit, ({ given_at, id }) => timeKey(given_at, id));
  return { items: items.map(noticeJson), next };
}

export function noticeJson({ is_verified: isVerified, ...notice }: Notice) {
  return {
    ...notice,
    verified: isVerified === 1,
    given_at: iso(notice.given_at),
    acknowledged_at: isoOrNull(notice.acknowledged_at),
  };
}

/** Notices that were given stay in staff's sight when a shop turns withdrawal off, but no more are taken. */
export function requireWithdrawal({ config }: Desk): void {
  if (!config.withdrawal) throw new GuichetError("not_found", "this shop's policy has no withdrawal");
}
