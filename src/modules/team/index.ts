// How staff share the inbox: assignment, urgency, snooze, tags, notes and saved replies.
import { featureOf } from "../../desk/feature.ts";
import { teamSettings } from "./settings.ts";

const TABLES = ["conversation_tags", "notes", "mentions"] as const;

export const team = featureOf({
  name: "team",
  editable: teamSettings,
  routes: async () => (await import("./routes.ts")).routes,
  erase: {
    async conversations(tx, ids) {
      for (const table of TABLES) await tx.deleteFrom(table).where("conversation_id", "in", ids).execute();
    },
  },
  export: { conversation: async (id, desk) => (await import("./notes.ts")).exportNotes(desk, id) },
});
