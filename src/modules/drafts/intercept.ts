import { intentOf } from "../../desk/chat.ts";
import type { Desk } from "../../desk/desk.ts";
import { ownSettings } from "../../desk/settings/live.ts";
import { STAFF_PHRASES } from "../../lang/staff.ts";
import type { CodeTurn } from "../../runtime/index.ts";
import { CHAT, draftSettings } from "./settings.ts";

/** Opens a ticket for a message that is to get a draft. The draft is asked for once that turn is stored. */
export async function handToStaff(turn: CodeTurn, desk: Desk): Promise<boolean> {
  const { channels, intents } = ownSettings(desk, draftSettings).drafts;
  const { conversation, channel = CHAT, language } = turn;
  const isDraftedChannel = channels.includes(channel);
  if (!isDraftedChannel && intents.length === 0) return false;
  const intent = await intentOf(desk, turn.text, language.code);
  if (!isDraftedChannel && !intents.includes(intent)) return false;

  await desk.store.database.write([], (tx) =>
    tx
      .insertInto("reply_drafts")
      .values({ conversation_id: conversation, channel, intent })
      .onConflict((conflict) => conflict.column("conversation_id").doUpdateSet({ channel, intent }))
      .execute(),
  );
  const reason = STAFF_PHRASES[desk.config.staff_language ?? turn.locale].draftWaits;
  const outcome = await turn.call("transfer_to_human", { reason });
  // The assistant must not answer in staff's place, even if they cannot be called.
  if (outcome.status === "refused") turn.say(outcome.message);
  else if (outcome.status !== "done") turn.say(language.phrases.runtime.tryLater);
  return true;
}
