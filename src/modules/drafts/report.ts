import { sql } from "kysely";
import type { Sql } from "../../db/database.ts";
import type { DraftOutcome } from "../../db/schema/assist.ts";

type Counts = Record<DraftOutcome, number>;

/** What staff did with drafts, in all and by channel and intent, the busiest first. */
export async function draftReport(db: Sql, from: number, until: number) {
  const rows = await db
    .selectFrom("draft_outcomes")
    .select(["channel", "intent", "outcome", sql<number>`count(*)`.as("count")])
    .where("at", ">=", from)
    .where("at", "<", until)
    .groupBy(["channel", "intent", "outcome"])
    .execute();

  function countsOf(some: typeof rows): Counts & { drafts: number } {
    const counts = { drafts: 0, unchanged: 0, edited: 0, replaced: 0, unused: 0 };
    for (const { outcome, count } of some) {
      counts[outcome] += count;
      counts.drafts += count;
    }
    return counts;
  }
  const by = (column: "channel" | "intent") =>
    [...new Set(rows.map((row) => row[column]))]
      .map((name) => ({ name, ...countsOf(rows.filter((row) => row[column] === name)) }))
      .sort((a, b) => b.drafts - a.drafts);
  return { all: countsOf(rows), channels: by("channel"), intents: by("intent") };
}
