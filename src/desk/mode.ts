import type { JournalEvent } from "../runtime/index.ts";

export type Mode = "ai" | "guided";

/** Which of the two last answered, if either has. The messages cannot tell: both may answer with a recap alone. */
export function lastModeIn(events: readonly JournalEvent[]): Mode | null {
  let mode: Mode | null = null;
  let isUnanswered = false;
  for (const event of events) {
    if (event.type === "message") isUnanswered = true;
    // A typed yes or no is answered by neither, whichever calls follow from it.
    if (event.type === "granted" && event.grant.by === "user") isUnanswered = false;
    if (event.type === "closed" && event.why === "declined") isUnanswered = false;
    // The button for a person is answered by code, which says nothing of who answers once the customer is back.
    if (event.type === "resumed" || event.type === "handed_back") [mode, isUnanswered] = [null, false];
    if (event.type === "replied") [mode, isUnanswered] = ["ai", false];
    // A look-up shows nothing, since code also makes them for its plain answers.
    const isAction = event.type === "called" && !["ok", "refused"].includes(event.outcome.status);
    if ((event.type === "said" && event.by === "guide") || (isAction && isUnanswered)) mode = "guided";
  }
  return mode;
}
