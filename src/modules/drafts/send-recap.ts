import type { Desk } from "../../desk/desk.ts";
import { GuichetError, type Guide } from "../../runtime/index.ts";
import { countOutcome, readDraft, storeDraft, takeDraft } from "./stored.ts";
import { draftFrom } from "./write.ts";

/**
 * Proposes a draft's action to the customer, through the door, and hands the conversation back so that they can
 * confirm it. Staff never consent in their place. `position` names the draft that staff have read.
 */
export async function sendRecap(
  desk: Desk,
  id: string,
  { staff, position }: { staff: string; position: number },
): Promise<void> {
  const { shop, store } = desk;
  const { database } = store;
  const stored = await readDraft(database.sql, id);
  if (stored?.position !== position) throw draftIsOver();
  const { offered, lookups = [] } = stored.draft ?? {};
  if (!offered) throw draftIsOver();

  const propose: Guide = async (turn) => {
    for (const { tool, args } of lookups) await turn.call(tool, args);
    const outcome = await turn.call(offered.tool, offered.args);
    if (outcome.status === "refused") turn.say(outcome.message);
  };
  const conversation = shop.conversation(id);
  const { messages } = await conversation.transcript();
  const fresh = draftFrom(await shop.trial.reply(id, { tools: "all", useModel: false, guide: propose }));
  if (fresh.offered?.recap !== offered.recap) {
    await database.write([], (tx) => storeDraft(tx, stored, fresh));
    throw new GuichetError(
      "draft_changed",
      "the order or the policy has changed, and the draft with it: read it again",
    );
  }

  if (!(await database.write([], (tx) => takeDraft(tx, stored)))) throw draftIsOver();
  await conversation.handBackTo(propose, staff, { seen: messages.at(-1)?.id });
  await database.write([], (tx) => countOutcome(tx, stored, "unchanged", desk.now()));
}

function draftIsOver(): GuichetError {
  return new GuichetError("draft_changed", "that draft has been sent, or the conversation has moved on");
}
