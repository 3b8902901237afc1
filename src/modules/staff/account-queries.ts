import type { Database } from "../../db/database.ts";
import type { AccountStore } from "./accounts.ts";

/** Keeps two admins from removing each other at once, and a sign-in from outliving the password that it used. */
export const ACCOUNTS_LOCK = "staff accounts";

export const ACCOUNT_COLUMNS = ["id", "email", "name", "role", "created_at as createdAt"] as const;

export function sqlAccounts(database: Database): AccountStore {
  const accounts = database.sql.selectFrom("staff_accounts").select(ACCOUNT_COLUMNS);
  return {
    list: () => accounts.orderBy("created_at").orderBy("email").execute(),

    async withEmail(email) {
      const row = await accounts.select("password").where("email", "=", email).executeTakeFirst();
      if (!row) return undefined;
      const { password, ...account } = row;
      return { account, passwordHash: password };
    },

    insert: ({ createdAt, ...account }, password) =>
      database.write([], async (tx) => {
        const inserted = await tx
          .insertInto("staff_accounts")
          .values({ ...account, password, created_at: createdAt })
          .onConflict((conflict) => conflict.doNothing())
          .returning("id")
          .executeTakeFirst();
        return inserted !== undefined;
      }),

    setPassword: (id, password) =>
      database.write([ACCOUNTS_LOCK], async (tx) => {
        const result = await tx.updateTable("staff_accounts").set({ password }).where("id", "=", id).executeTakeFirst();
        await tx.deleteFrom("staff_sessions").where("account_id", "=", id).execute();
        return result.numUpdatedRows > 0n;
      }),

    remove: (id) =>
      database.write([ACCOUNTS_LOCK], async (tx) => {
        const all = await tx.selectFrom("staff_accounts").select(["id", "role"]).execute();
        const account = all.find((it) => it.id === id);
        if (!account) return "unknown";
        if (account.role === "admin" && !all.some((it) => it.role === "admin" && it !== account)) return "last_admin";
        await tx.deleteFrom("staff_sessions").where("account_id", "=", id).execute();
        await tx.deleteFrom("staff_accounts").where("id", "=", id).execute();
        return "removed";
      }),
  };
}
