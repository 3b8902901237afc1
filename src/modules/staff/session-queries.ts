import { sql } from "kysely";
import type { Database } from "../../db/database.ts";
import { ACCOUNT_COLUMNS, ACCOUNTS_LOCK } from "./account-queries.ts";
import type { SessionStore } from "./sessions.ts";

export function sqlSessions(database: Database): SessionStore {
  return {
    open: ({ hash, accountId, expiresAt }, passwordHash) =>
      database.write([ACCOUNTS_LOCK], async (tx) => {
        const account = tx.selectFrom("staff_accounts").select("password").where("id", "=", accountId);
        if ((await account.executeTakeFirst())?.password !== passwordHash) return false;
        await tx.insertInto("staff_sessions").values({ hash, account_id: accountId, expires_at: expiresAt }).execute();
        return true;
      }),

    accountOf: (hash, now) =>
      database.sql
        .selectFrom("staff_sessions")
        .innerJoin("staff_accounts", "id", "account_id")
        .select(ACCOUNT_COLUMNS)
        .where("hash", "=", hash)
        .where("expires_at", ">", now)
        .executeTakeFirst(),

    async close(hash) {
      await database.write([], (tx) => tx.deleteFrom("staff_sessions").where("hash", "=", hash).execute());
    },

    countTry: (key, { now, until }) =>
      database.write([], async (tx) => {
        await tx.deleteFrom("staff_tries").where("key", "=", key).where("until", "<=", now).execute();
        const counted = await tx
          .insertInto("staff_tries")
          .values({ key, tries: 1, until })
          .onConflict((conflict) => conflict.column("key").doUpdateSet({ tries: sql`staff_tries.tries + 1` }))
          .returning("tries")
          .executeTakeFirstOrThrow();
        return counted.tries;
      }),

    async refundTry(key) {
      await database.write([], (tx) =>
        tx.updateTable("staff_tries").set({ tries: sql`tries - 1` }).where("key", "=", key).execute(),
      );
    },

    sweep: (now) =>
      database.write([], async (tx) => {
        await tx.deleteFrom("staff_sessions").where("expires_at", "<=", now).execute();
        await tx.deleteFrom("staff_tries").where("until", "<=", now).execute();
      }),
  };
}
