// Ending a proposal without its effect. This needs neither the action nor its agent, which may be gone by now.
import { transactionLocks } from "../intents/locks.ts";
import type { Closure, Events, NewEvent, Proposal } from "../journal/events.ts";
import { standingOf } from "../journal/queries.ts";
import type { Scope } from "../scope.ts";
import { phrasesOf } from "../speech.ts";
import { type Invocation, timed } from "./checks.ts";
import { actionOf } from "./effect.ts";
import { type Action, HANDLERS } from "./tool.ts";

interface Grounds {
  /** Who decided it. */
  staff?: string;
  /** Why they rejected it, in their own words. */
  reason?: string;
  /** What the user is told of why it could not be carried out. */
  cause?: string;
}

/** Also gives back what the proposal held while it waited for staff. */
export async function close(scope: Scope, proposal: Proposal, why: Closure, grounds: Grounds = {}): Promise<void> {
  const { engine, journal, agent } = scope;
  const events = closing(scope, proposal, why, grounds);
  if (standingOf(journal.events, proposal.id)?.type !== "held") return journal.add(...events);

  const action = actionOf(scope, proposal) ?? agent.retired.get(proposal.tool);
  await journal.transaction(transactionLocks(scope, proposal), async ({ data, record }) => {
    await record(...events);
    if (action) await release({ scope, tool: action, stage: "commit", data, gates: [] }, action, proposal);
  });
  if (action) engine.cache.outdate(action);
}

/** Nobody comes back to a request that went to staff, so the user's last word on it is stored with its end. */
export function closing(scope: Scope, proposal: Proposal, why: Closure, grounds: Grounds): NewEvent[] {
  const { staff, reason, cause = "" } = grounds;
  const { id, recap } = proposal;
  const closed: NewEvent = { type: "closed", proposal: id, why, staff, reason };
  if (!wentToStaff(scope.journal.events, id)) return [closed];

  const { lapsed, reasonGiven, rejected, voided } = phrasesOf(scope);
  const outcome = why === "expired" ? lapsed(recap) : why === "rejected" ? rejected(recap) : voided(recap, cause);
  const text = reason === undefined ? outcome : `${outcome}\n\n${reasonGiven(reason)}`;
  return [closed, { type: "said", by: "code", kind: "text", text, proposal: id }];
}

function wentToStaff(events: Events, id: string): boolean {
  const heldOrProposed = events.findLast((it) =>
    it.type === "held" ? it.proposal === id : it.type === "proposed" && it.proposal.id === id,
  );
  return heldOrProposed?.type === "held";
}

export async function release(invocation: Invocation, action: Action, { id }: Proposal): Promise<void> {
  await timed(invocation, { key: id }, (context) => action[HANDLERS].release?.(context));
}
