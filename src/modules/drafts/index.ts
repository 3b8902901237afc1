// Draft mode: on the channels and for the intents that the owner names, the assistant writes and staff send.
import { featureOf } from "../../desk/feature.ts";
import { described } from "../../desk/job-handler.ts";
import { followJournal } from "./follow.ts";
import { handToStaff } from "./intercept.ts";
import { draftSettings } from "./settings.ts";
import { readDraft } from "./stored.ts";
import { DRAFT_JOB, describeDraft, writeDraft } from "./write.ts";

export const drafts = featureOf({
  name: "drafts",
  editable: draftSettings,
  intercept: handToStaff,
  on: followJournal,
  jobs: { [DRAFT_JOB]: described(writeDraft, describeDraft) },
  routes: async () => (await import("./routes.ts")).routes,
  erase: { conversations: (tx, ids) => tx.deleteFrom("reply_drafts").where("conversation_id", "in", ids).execute() },
  export: {
    async conversation(id, { store }) {
      const draft = (await readDraft(store.database.sql, id))?.draft;
      return { unsent_draft: draft?.offered?.recap ?? draft?.text };
    },
  },
});
