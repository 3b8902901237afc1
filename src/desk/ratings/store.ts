// A conversation has one rating, its latest. It is kept outside the journal, so no model ever reads it.

import type { Selectable } from "kysely";
import { storableLine } from "../../base/storable.ts";
import { compiled } from "../../db/compiled.ts";
import { withConversation } from "../../db/conversations.ts";
import type { Sql } from "../../db/database.ts";
import { markForRecount } from "../../db/facts.ts";
import type { Tables } from "../../db/schema/index.ts";
import type { RatingValue } from "../../db/schema/reports.ts";
import { GuichetError, type JournalEvent } from "../../runtime/index.ts";
import { withoutTokens } from "../channels/links.ts";
import type { Desk } from "../desk.ts";
import { lastEndingIn } from "../endings.ts";
import { asksForRatings } from "./settings.ts";

export const MAX_COMMENT_CHARS = 1_000;

export type Rating = Selectable<Tables["ratings"]>;

const selectRating = compiled((db, { id }: { id: string }) =>
  db.selectFrom("ratings").selectAll().where("id", "=", id),
);

export async function ratingOf(db: Sql, id: string): Promise<Rating | undefined> {
  return (await selectRating(db, { id }))[0];
}

/** Undefined too if another matter has ended since, for which the customer is asked again. */
export async function currentRating(db: Sql, id: string, events: readonly JournalEvent[]): Promise<Rating | undefined> {
  const rating = await ratingOf(db, id);
  return rating && rating.position > lastEndingIn(events) ? rating : undefined;
}

/** With no `comment`, the same rating given again keeps the one that it has, and a change of mind drops it. */
export async function rate(desk: Desk, id: string, given: { value: RatingValue; comment?: string }): Promise<void> {
  if (!asksForRatings(desk)) throw new GuichetError("conflict", "this shop takes no ratings");
  const events = await desk.store.read(id);
  const hasExchange = events.some(({ type }) => type === "message") && events.some(({ type }) => type === "said");
  if (!hasExchange) throw new GuichetError("conflict", "there is nothing to rate until a message has been answered");

  await withConversation(desk.store.database, id, async (tx) => {
    const earlier = await currentRating(tx, id, events);
    const kept = earlier?.value === given.value ? earlier.comment : null;
    const comment = given.comment === undefined ? kept : storableComment(given.comment);
    const rating = { value: given.value, comment, position: events.length, rated_at: desk.now() };
    await tx
      .insertInto("ratings")
      .values({ id, ...rating })
      .onConflict((conflict) => conflict.column("id").doUpdateSet(rating))
      .execute();
    await markForRecount(tx, id);
  });
}

/** Line breaks stay. */
function storableComment(text: string): string | null {
  const lines = text.split(/\r?\n/).map(storableLine);
  return withoutTokens(lines.join("\n")).trim() || null;
}
