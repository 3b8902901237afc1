import type { Desk } from "../../desk/desk.ts";
import { type CodeTurn, GuichetError } from "../../runtime/index.ts";
import { countOutcome, readDraft, storeDraft, takeDraft } from "./stored.ts";
import { draftOffering } from "./write.ts";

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
  const offered = stored?.position === position ? stored.draft?.offered : undefined;
  if (!stored || !offered) throw isOver();

  const conversation = shop.conversation(id);
  const { user, language, messages } = await conversation.transcript();
  const { tool, args } = offered;
  const fresh = await shop.trial.call({ agent: shop.agents[0], user, language, tool, args });
  if (!("recap" in fresh) || fresh.recap !== offered.recap) {
    const refusal = "status" in fresh && fresh.status === "refused" ? fresh.message : undefined;
    const draft = "recap" in fresh ? draftOffering(fresh) : { text: refusal };
    await database.write([], (tx) => storeDraft(tx, stored, draft));
    throw new GuichetError(
      "draft_changed",
      "the order or the policy has changed, and the draft with it: read it again",
    );
  }

  if (!(await database.write([], (tx) => takeDraft(tx, stored)))) throw isOver();
  async function propose(turn: CodeTurn): Promise<void> {
    const outcome = await turn.call(tool, args);
    if (outcome.status === "refused") turn.say(outcome.message);
  }
  await conversation.handBackTo(propose, staff, { seen: messages.at(-1)?.id });
  await database.write([], (tx) => countOutcome(tx, stored, "unchanged", desk.now()));
}

function isOver(): GuichetError {
  return new GuichetError("draft_changed", "that draft has been sent, or the conversation has moved on");
}
