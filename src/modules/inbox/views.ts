// The inbox's views: which conversations each holds, and in what order. Lists and counts both go by these.
import { type RawBuilder, sql } from "kysely";
import { QUEUE_PLACE } from "../../db/schema/team.ts";
import { ASSIGNEE } from "../../db/team.ts";

export const VIEW_NAMES = ["open", "mine", "unassigned", "snoozed", "mentions"] as const;

export interface View {
  holds: RawBuilder<boolean>;
  /** What it is sorted by, before the id. */
  place: RawBuilder<number>;
  direction: "asc" | "desc";
}

export const EVERY_CONVERSATION: View = { holds: sql`status is not null`, place: sql`updated_at`, direction: "desc" };

/** The admin token has no account, so nothing is its own. */
export function viewsFor(accountId: string | undefined, now: number): Record<(typeof VIEW_NAMES)[number], View> {
  const me = accountId ?? "";
  const isAwake = sql`status = 'open' and (snoozed_until is null or snoozed_until <= ${now})`;
  const queue = (holds: View["holds"]): View => ({ holds, place: sql.raw(QUEUE_PLACE), direction: "asc" });
  return {
    open: queue(sql`${isAwake}`),
    mine: queue(sql`${isAwake} and assignee_id = ${me}`),
    // The first half is implied, but without it PostgreSQL expects few rows and sorts the whole queue.
    unassigned: queue(sql`${isAwake} and (assignee_id is null or ${ASSIGNEE} is null)`),
    snoozed: { holds: sql`snoozed_until > ${now}`, place: sql`snoozed_until`, direction: "asc" },
    mentions: {
      holds: sql`id in (select conversation_id from mentions where account_id = ${me})`,
      place: sql`(select max(written_at) from mentions where conversation_id = conversations.id and account_id = ${me})`,
      direction: "desc",
    },
  };
}
