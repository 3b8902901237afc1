import type { Database, Sql } from "../../db/database.ts";
import { enqueue } from "../../db/queue/index.ts";
import type { TELL_JOB } from "../../desk/telling.ts";
import type { JournalEvent } from "../../runtime/index.ts";
import type { NOTICE_JOB, ReaderStore } from "./notices.ts";

const KIND: typeof NOTICE_JOB = "notice";
/** Time for a customer who is still there to read it, and for staff to add a second line. */
const GRACE_MS = 2 * 60_000;

/** Runs in the append's transaction, so no reply or decision is stored without the job that passes it on. */
export async function queueNotice(tx: Sql, conversation: string, position: number, event: JournalEvent): Promise<void> {
  const isBetweenTurns =
    (event.type === "said" && (event.by === "staff" || event.notice !== undefined)) ||
    (event.type === "granted" && event.grant.by === "staff") ||
    (event.type === "closed" && (event.why === "rejected" || event.why === "expired"));
  if (!isBetweenTurns) return;
  const id = `${KIND} ${conversation} ${position}`;
  await enqueue(tx, { id, kind: KIND, conversation, payload: null, dueAt: event.at + GRACE_MS });
}

const TELL: typeof TELL_JOB = "tell";
/** The process that books it tells it at once. The job is there in case that one cannot. */
const TELL_AFTER_MS = 5_000;

export function queueTelling(tx: Sql, conversation: string, payload: { key: string }, now: number): Promise<void> {
  return enqueue(tx, { id: `${TELL} ${payload.key}`, kind: TELL, conversation, payload, dueAt: now + TELL_AFTER_MS });
}

export function sqlReaders(database: Database): ReaderStore {
  return {
    async of(conversation) {
      const reader = await database.sql
        .selectFrom("readers")
        .select(["told", "email"])
        .where("conversation_id", "=", conversation)
        .executeTakeFirst();
      return reader ?? { told: 0, email: null };
    },

    markTold: (conversation, message) =>
      database.write([], async (tx) => {
        const lengths = tx.selectFrom("conversations").select("length").where("id", "=", conversation);
        const stored = await lengths.executeTakeFirst();
        if (!stored) return;
        const told = Math.min(message, stored.length - 1);
        await tx
          .insertInto("readers")
          .values({ conversation_id: conversation, told })
          .onConflict((conflict) =>
            conflict.column("conversation_id").doUpdateSet({ told }).where("readers.told", "<", told),
          )
          .execute();
      }),

    async setEmail(conversation, email) {
      await database.write([], (tx) =>
        tx
          .insertInto("readers")
          .values({ conversation_id: conversation, email })
          .onConflict((conflict) => conflict.column("conversation_id").doUpdateSet({ email }))
          .execute(),
      );
    },
  };
}
