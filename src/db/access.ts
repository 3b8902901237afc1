import type { AccessStore } from "../desk/access.ts";
import { compiled } from "./compiled.ts";
import type { Database } from "./database.ts";

const selectToken = compiled((db, { conversation }: { conversation: string }) =>
  db
    .selectFrom("conversation_tokens")
    .select(["hash", "expires_at as expiresAt"])
    .where("conversation_id", "=", conversation),
);

export function sqlAccess(database: Database): AccessStore {
  return {
    async saveToken(conversation, { hash, expiresAt }) {
      const token = { hash, expires_at: expiresAt };
      await database.write([], (tx) =>
        tx
          .insertInto("conversation_tokens")
          .values({ conversation_id: conversation, ...token })
          .onConflict((conflict) => conflict.column("conversation_id").doUpdateSet(token))
          .execute(),
      );
    },

    token: async (conversation) => (await selectToken(database.sql, { conversation }))[0],
  };
}
