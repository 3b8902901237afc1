// Running an action's `prepare` and `commit`, and the events that record its effect, whether it lives in the store or outside.
import type { Effect, NewEvent, Proposal } from "../journal/events.ts";
import { unansweredProposal } from "../journal/queries.ts";
import { toJson } from "../json.ts";
import type { Scope, Session } from "../scope.ts";
import { type Invocation, timed } from "./checks.ts";
import { type Action, type Done, HANDLERS, type Offer, Refusal } from "./tool.ts";

/** Undefined if the action has been switched off or removed since it was proposed. */
export function actionOf({ agent }: Scope, proposal: Proposal): Action | undefined {
  const tool = agent.tools.get(proposal.tool);
  return tool?.kind === "action" ? tool : undefined;
}

/** Such as `aproval` or `needsApproval`. The compiler lets a function return keys that its type does not have. */
const LIKE_APPROVAL = /ap+[ro]{2}va?l/i;

export async function runPrepare(invocation: Invocation, action: Action, input: unknown): Promise<Offer | Refusal> {
  const offer = await timed(invocation, {}, (context) => action[HANDLERS].prepare(input, context));
  const misnamed = !("approval" in offer) && Object.keys(offer).find((key) => LIKE_APPROVAL.test(key));
  if (misnamed)
    throw new TypeError(`the prepare of ${action.name} returned "${misnamed}", and only "approval" asks staff`);
  return offer;
}

export async function runCommit(
  invocation: Invocation,
  action: Action,
  { id }: Proposal,
  terms: unknown,
): Promise<Done | Refusal> {
  const answer = await timed(invocation, { key: id }, (context) => action[HANDLERS].commit(terms, context));
  // JavaScript can return anything, and only a receipt says that it was done.
  if (answer instanceof Refusal || typeof answer?.receipt === "string") return answer;
  throw new TypeError(`the commit of ${action.name} returned neither { receipt } nor a refusal`);
}

export function effectOf({ id, tool, total }: Proposal, { receipt, output, pending = false }: Done): Effect {
  return { id, tool, receipt, output: toJson(output), total, pending };
}

/** `staff` is the person who found that it had taken effect, when code could not tell. */
export function committed(session: Session, proposal: Proposal, effect: Effect, staff?: string): NewEvent[] {
  return [
    { type: "committed", proposal: proposal.id, effect, staff },
    { type: "said", by: "code", kind: "receipt", text: effect.receipt, proposal: proposal.id },
    ...(proposal.does === "handoff" ? handedOff(session) : []),
  ];
}

/** A person has the conversation from now on, so the recap that waited can no longer be accepted. */
export function handedOff({ journal, isOutage }: Session, staff?: string): NewEvent[] {
  const waiting = unansweredProposal(journal.events);
  const handed: NewEvent = { type: "handed_off", staff, isOutage };
  return waiting ? [{ type: "closed", proposal: waiting.id, why: "handed_off" }, handed] : [handed];
}
