// A customer, an address and all guests together may each spend only a part of the day's budget.
import type { JournalEvent } from "../../runtime/index.ts";
import { ALL_GUESTS, holderName } from "../cost/holders.ts";
import type { Desk } from "../desk.ts";
import { reportShare, type ShareHolder } from "./reached.ts";

export type Conversation = { id: string; events: readonly JournalEvent[]; header: { user: string | null } };

/** `spent` and `most` are fractions of the day's budget. */
type Part = { name: string; holder: ShareHolder; spent: number; most: number };

/** Asked before each model call. What staff ask of the model has no asker, and is held only to the budgets. */
export async function mayCallModel(desk: Desk, conversation: Conversation): Promise<boolean> {
  const { askers, spending, config } = desk;
  const { day } = config.budget;
  const asker = askers.of(conversation.id);
  if (!asker || !day) return spending.withinBudget(conversation);

  const { user } = conversation.header;
  const { address } = asker;
  const name = holderName(user, address);
  const spent = await spending.fractionsOf(day, name);
  askers.reserve(asker, []);
  if (spent.all >= 1 || !(await spending.withinConversationBudget(conversation))) return false;

  const most = config.shares.model_spend;
  const own = { name, spent: spent.own };
  const parts: Part[] = [];
  if (user !== null) parts.push({ ...own, holder: { kind: "customer", id: user }, most: most.customer });
  else {
    if (address !== undefined) parts.push({ ...own, holder: { kind: "address", id: address }, most: most.address });
    parts.push({ name: ALL_GUESTS, spent: spent.guests, holder: { kind: "guests" }, most: most.guests });
  }

  // Nothing is awaited between this check and the reservation, so requests that come together cannot all pass it.
  const expected = (part: Part) => part.spent + askers.callsUnderWay(part.name) * spent.perCall;
  const usedUp = parts.find((part) => part.most < 1 && expected(part) >= part.most);
  if (usedUp) {
    await reportShare(desk, { share: "model_spend", holder: usedUp.holder, conversation: conversation.id });
    return false;
  }
  asker.holder = name;
  askers.reserve(
    asker,
    parts.map((part) => part.name),
  );
  return true;
}
