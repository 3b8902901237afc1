import type { Desk } from "../../desk/desk.ts";
import { withModel } from "./model.ts";

const NOTE = [
  "A member of staff has the conversation, and asks you to write their next reply to the user, in the user's language.",
  "You can only look things up. Do not offer a transfer, and do not say that anything is done unless a result shows it.",
].join(" ");

/** Undefined if the model wrote nothing that passed the reply check. */
export function suggestReply(desk: Desk, id: string): Promise<string | undefined> {
  return withModel(desk, () => desk.shop.trial.reply(id, { tools: "reads", note: NOTE, useModel: true }));
}
