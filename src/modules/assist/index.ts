// What a model does for staff who ask: a summary, a translation, a suggested reply. None of it is in the journal.
import { featureOf } from "../../desk/feature.ts";

export const assist = featureOf({
  name: "assist",
  routes: async () => (await import("./routes.ts")).routes,
  erase: { conversations: (tx, ids) => tx.deleteFrom("summaries").where("conversation_id", "in", ids).execute() },
  export: {
    async conversation(id, { store }) {
      const rows = await store.database.sql
        .selectFrom("summaries")
        .select("text")
        .where("conversation_id", "=", id)
        .execute();
      return { summaries: rows.map(({ text }) => text) };
    },
  },
});
