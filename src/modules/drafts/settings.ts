import { z } from "zod";
import { intentSchema } from "../../desk/buttons.ts";

/** The widget, and the routes that it uses. Other channels have the name that their module gives them. */
export const CHAT = "chat";

export const draftSettings = {
  /** A message gets a draft, and no answer, if either list names it. */
  drafts: z
    .strictObject({
      channels: z.array(z.string().trim().min(1).max(64)).max(20).default([]),
      intents: z.array(intentSchema).max(intentSchema.options.length).default([]),
    })
    .prefault({}),
};
