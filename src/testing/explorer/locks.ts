// The rule that nothing goes ahead beside an unsettled intent. It reads a move's events in the order that they were
// stored, whichever conversation they belong to.
import { type Books, type Claims, questionsIn } from "./books.ts";
import type { Written } from "./harness.ts";
import { type Breach, breach } from "./promises.ts";

type Holder = Claims & { isUnknown: boolean };

/** `books` are those from before the move. */
export function checkLocks(books: Books, written: readonly Written[]): Breach | undefined {
  const holders = new Map<string, Holder>(books.intents.map((intent) => [intent.id, intent]));
  const known = new Map<string, Claims>(questionsIn(books).map((question) => [question.id, question]));
  const users = new Map(books.chats.map(({ id, user }) => [id, user]));

  for (const { journal, event } of written) {
    if (event.type === "signed_in") users.set(journal, event.user);
    if (event.type === "proposed")
      known.set(event.proposal.id, { ...event.proposal, journal, user: users.get(journal) ?? null });
    if (!("proposal" in event) || typeof event.proposal !== "string") continue;

    const holder = holders.get(event.proposal);
    if (holder) {
      if (event.type === "unknown") holders.set(event.proposal, { ...holder, isUnknown: true });
      if (event.type === "committed" || event.type === "closed") holders.delete(event.proposal);
      continue;
    }
    const action = known.get(event.proposal);
    if (!action || !["held", "started", "committed"].includes(event.type)) continue;
    const rival = [...holders.values()].find((it) => keepsOut(it, action));
    if (rival) return breach("locks", `${action.tool} went ahead while an earlier ${rival.tool} was not settled`);
    if (event.type === "started") holders.set(event.proposal, { ...action, isUnknown: false });
  }
  return undefined;
}

export function keepsOut(holder: Holder, action: Claims): boolean {
  if (holder.does === "handoff" || action.does === "handoff") return false;
  const isSameUser = (holder.user ?? holder.journal) === (action.user ?? action.journal);
  return (isSameUser && !holder.isUnknown) || holder.locks.some((lock) => action.locks.includes(lock));
}
