// The first half of an action: prepare it, then ask the user or find the grant that already covers it.
import type { Grant, NewEvent, Outcome, Proposal } from "../journal/events.ts";
import { unansweredProposal, usedGrants } from "../journal/queries.ts";
import { toJson } from "../json.ts";
import type { Scope } from "../scope.ts";
import { phrasesOf } from "../speech.ts";
import { type Invocation, refused, review } from "./checks.ts";
import { commit } from "./commit.ts";
import type { CallRequest } from "./door.ts";
import { runPrepare } from "./effect.ts";
import { type Action, Refusal } from "./tool.ts";

export async function propose(
  invocation: Invocation,
  action: Action,
  { args, step }: CallRequest,
  input: unknown,
): Promise<Outcome> {
  const { scope } = invocation;
  const { engine, journal } = scope;
  const offer = await runPrepare(invocation, action, input);
  if (offer instanceof Refusal) return refused(offer);
  const objection = engine.hooks.length > 0 && (await review(invocation, input, toJson(offer)));
  if (objection) return objection;

  const { proposalMs, channelProposalMs } = engine.limits;
  const proposal: Proposal = {
    id: engine.newId("act"),
    agent: scope.agent.name,
    tool: action.name,
    args,
    terms: toJson(offer.terms),
    recap: offer.recap,
    total: offer.total,
    currency: offer.currency,
    does: offer.does ?? action.does,
    step,
    locks: offer.locks ?? [],
    expiresAt: engine.clock.now() + (journal.header.channel === undefined ? proposalMs : channelProposalMs),
  };

  scope.offered?.push({ ...proposal, approval: offer.approval });
  const isTrial = scope.offered !== undefined;
  if (isTrial || (!action.standing && !journal.header.isRun)) {
    journal.add(...askUser(scope, proposal, offer.approval !== undefined));
    return { status: "awaiting_confirmation", proposal: proposal.id };
  }
  const grant = action.standing ? { by: "standing" as const } : operatorGrant(scope, action, offer.terms);
  if (!grant) return refused({ code: "not_granted", message: phrasesOf(scope).notGranted });
  journal.add({ type: "proposed", proposal, asks: "nobody" });
  return commit(scope, proposal, grant);
}

/** One proposal waits at a time, so a new one ends the last. */
function askUser(scope: Scope, proposal: Proposal, needsStaff: boolean): NewEvent[] {
  const phrases = phrasesOf(scope);
  const takesTypedYes = scope.journal.header.channel === undefined;
  const lines = [proposal.recap, needsStaff && phrases.staffWillCheck, takesTypedYes && phrases.confirm];
  const text = lines.filter(Boolean).join("\n");
  const earlier = unansweredProposal(scope.journal.events);
  const asking: NewEvent[] = [
    { type: "proposed", proposal, asks: "user" },
    { type: "said", by: "code", kind: "recap", text, proposal: proposal.id },
  ];
  if (!earlier) return asking;
  return [
    {
      type: "closed",
      proposal: earlier.id,
      why: scope.engine.clock.now() < earlier.expiresAt ? "replaced" : "expired",
    },
    ...asking,
  ];
}

function operatorGrant({ grants = [], journal }: Scope, action: Action, terms: unknown): Grant | undefined {
  const used = usedGrants(journal.events);
  const fitting = grants.find(
    (grant) => grant.tool === action.name && !used.has(grant.id) && grant.covers(terms) === true,
  );
  return fitting && { by: "operator", id: fitting.id, scope: fitting.scope };
}
