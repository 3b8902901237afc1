import { folded, type JournalEvent } from "../runtime/index.ts";

export type Mode = "ai" | "guided";

const answering = folded<{ mode: Mode | null; isUnanswered: boolean }>(
  () => ({ mode: null, isUnanswered: false }),
  (state, event) => {
    if (event.type === "message") return { ...state, isUnanswered: true };
    // A typed yes or no is answered by neither, whichever calls follow from it.
    const isYes = event.type === "granted" && event.grant.by === "user";
    if (isYes || (event.type === "closed" && event.why === "declined")) return { ...state, isUnanswered: false };
    // The button for a person is answered by code, which says nothing of who answers once the customer is back.
    if (event.type === "resumed" || event.type === "handed_back") return { mode: null, isUnanswered: false };
    if (event.type === "replied") return { mode: "ai", isUnanswered: false };
    // A look-up shows nothing, since code also makes them for its plain answers.
    const isAction = event.type === "called" && !["ok", "refused"].includes(event.outcome.status);
    const isGuided = (event.type === "said" && event.by === "guide") || (isAction && state.isUnanswered);
    return isGuided ? { ...state, mode: "guided" } : state;
  },
);

/** Which of the two last answered, if either has. The messages cannot tell: both may answer with a recap alone. */
export function lastModeIn(events: readonly JournalEvent[]): Mode | null {
  return answering(events).mode;
}
