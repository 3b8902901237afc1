// Keeps the questions that the help pages could not answer. An append only notes where the journal has a sign of one,
// and the turn is read later, once it is known how it ended.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { sql } from "kysely";
import { DAY_MS, iso } from "../../../base/time.ts";
import { compiled } from "../../../db/compiled.ts";
import type { Sql } from "../../../db/database.ts";
import type { Desk } from "../../../desk/desk.ts";
import type { Reaction } from "../../../desk/events/reactions.ts";
import type { JournalEvent } from "../../../runtime/index.ts";
import { isMiss, questionAt, turnAt } from "./turns.ts";

export const KEPT_DAYS = 90;
const SIGNS_PER_ROUND = 200;
const IS_UNREAD = sql<boolean>`reason is null`;

const insertSign = compiled((db, row: { conversation_id: string; position: number; asked_at: number }) =>
  db.insertInto("help_questions").values(row),
);

export function noteSigns(hasPages: () => boolean): Reaction {
  function isSign(event: JournalEvent): boolean {
    if (event.type === "handed_off") return event.staff === undefined;
    // With no pages there is no search to fail, so any reply may be to such a question.
    if (event.type === "said") return !hasPages() && (event.by === "model" || event.by === "guide");
    return isMiss(event);
  }
  return async (cause, tx) => {
    if (cause.type !== "journal" || !isSign(cause.event)) return;
    await insertSign(tx, { conversation_id: cause.conversation, position: cause.position, asked_at: cause.event.at });
  };
}

/** Rounds may overlap. A row is only ever updated or deleted here, so one that is erased meanwhile stays gone. */
export async function readSigns(desk: Desk): Promise<void> {
  const { database } = desk.store;
  const signs = await database.sql
    .selectFrom("help_questions")
    .select(["conversation_id", "position"])
    .where(IS_UNREAD)
    .orderBy("asked_at", "desc")
    .limit(SIGNS_PER_ROUND)
    .execute();

  for (const id of new Set(signs.map(({ conversation_id }) => conversation_id))) {
    const events = await desk.store.read(id);
    const ended = signs.filter((sign) => sign.conversation_id === id && turnAt(events, sign.position).hasEnded);
    for (const { position } of ended) {
      const question = await questionAt(desk, events, position);
      const isThisRow = sql<boolean>`conversation_id = ${id} and position = ${position}`;
      await database.write([], async (tx) => {
        if (question) await tx.updateTable("help_questions").set(question).where(isThisRow).execute();
        else await tx.deleteFrom("help_questions").where(isThisRow).execute();
      });
      await yieldToOthers();
    }
  }
}

/** A sign that is unread after a day is of a turn that never ended, or of a flood. */
export async function forgetOldQuestions({ store, now }: Desk): Promise<void> {
  await store.database.write([], async (tx) => {
    const olderThan = (days: number) => tx.deleteFrom("help_questions").where("asked_at", "<", now() - days * DAY_MS);
    await olderThan(1).where(IS_UNREAD).execute();
    await olderThan(KEPT_DAYS).execute();
  });
}

export function eraseQuestions(tx: Sql, conversations: string[]): Promise<unknown> {
  return tx.deleteFrom("help_questions").where("conversation_id", "in", conversations).execute();
}

export async function exportQuestions(conversation: string, { store }: Desk): Promise<object> {
  const rows = await store.database.sql
    .selectFrom("help_questions")
    .select(["asked_at", "text", "query"])
    .where("conversation_id", "=", conversation)
    .where("reason", "is not", null)
    .orderBy("position")
    .execute();
  return { unanswered_questions: rows.map((row) => ({ ...row, asked_at: iso(row.asked_at) })) };
}
