// Staff's decisions on what users have confirmed. The user hears each outcome.

import { GuichetError } from "./errors.ts";
import { handOffUnknown } from "./intents/recovery.ts";
import type { Approval, Closure, Effect, Events } from "./journal/events.ts";
import { proposalOf, standingOf } from "./journal/queries.ts";
import { resumePlans } from "./plans/run.ts";
import { type Engine, inTurn, scopeEvenIfRemoved } from "./scope.ts";
import { close } from "./tools/close.ts";
import { commit } from "./tools/commit.ts";

/** Where a request ended up. Deciding again, either way, changes nothing and gives the same answer. */
export type Decision =
  | { id: string; status: "approved"; effect: Effect }
  /** Only a rejection has a `reason`. */
  | { id: string; status: "rejected" | "expired" | "void" | "unknown"; reason?: string };

export interface ApprovalRules {
  /** False makes `approve` throw `own_request` when `staff` is the request's user or its `requestedBy`. Default: true. */
  selfApproval?: boolean;
  /** Makes `reject` throw `bad_input` when it is given no reason. */
  requireReason?: boolean;
}

/** A rule that is misspelt would be off without a word. */
export function validRules(rules: ApprovalRules = {}): ApprovalRules {
  const { selfApproval, requireReason, ...unknown } = rules;
  const [stray] = Object.keys(unknown);
  if (stray)
    throw new GuichetError("bad_definition", `approvals has no "${stray}", only selfApproval and requireReason`);
  return { selfApproval, requireReason };
}

type StaffAnswer = { staff: string; approve: boolean; reason?: string };

export async function waitingApprovals({ store, clock }: Engine): Promise<Approval[]> {
  return (await store.approvals()).filter((approval) => clock.now() < approval.expiresAt);
}

export async function decide(engine: Engine, id: string, verdict: StaffAnswer): Promise<Decision> {
  const approval = await engine.store.approval(id);
  if (!approval) throw new GuichetError("not_found", `there is no approval ${id}`);
  const { selfApproval = true, requireReason = false } = engine.approvalRules;
  const reason = verdict.reason?.trim() || undefined;
  const isOwn = verdict.staff === approval.user || verdict.staff === approval.requestedBy;
  if (!selfApproval && !verdict.staff?.trim()) throw new GuichetError("bad_input", "say who decides: staff is empty");
  if (verdict.approve && isOwn && !selfApproval)
    throw new GuichetError("own_request", `${verdict.staff} asked for ${id}, so someone else must approve it`);
  if (!verdict.approve && reason === undefined && requireReason)
    throw new GuichetError("bad_input", "a rejection needs a reason, which the user is told");
  return conclude(engine, approval, { ...verdict, reason });
}

/** Returns those that it ended. One that fails is reported, and does not stop the others. */
export async function expireApprovals(engine: Engine): Promise<Approval[]> {
  const overdue = (await engine.store.approvals()).filter((approval) => engine.clock.now() >= approval.expiresAt);
  const ended: Approval[] = [];
  for (const approval of overdue) {
    try {
      await conclude(engine, approval, undefined);
      ended.push(approval);
    } catch (error) {
      engine.onError(error, { conversation: approval.conversation, source: `expiry of ${approval.id}` });
    }
  }
  return ended;
}

function conclude(
  engine: Engine,
  { id, conversation, expiresAt }: Approval,
  verdict: StaffAnswer | undefined,
): Promise<Decision> {
  return inTurn(engine, conversation, {}, async (session) => {
    const { events } = session.journal;
    const proposal = proposalOf(events, id);
    if (!proposal) throw new GuichetError("not_found", `the conversation of approval ${id} has been erased`);
    if (standingOf(events, id)?.type !== "held") return decisionOn(events, id);

    const scope = scopeEvenIfRemoved(session, proposal.agent);
    if (!verdict || engine.clock.now() >= expiresAt) await close(scope, proposal, "expired");
    else if (verdict.approve) await commit(scope, proposal, { by: "staff", name: verdict.staff });
    else await close(scope, proposal, "rejected", { staff: verdict.staff, reason: verdict.reason });
    await resumePlans(session);
    await handOffUnknown(session);
    return decisionOn(events, id);
  });
}

function decisionOn(events: Events, id: string): Decision {
  const standing = standingOf(events, id);
  if (standing?.type === "committed") return { id, status: "approved", effect: standing.effect };
  if (standing?.type !== "closed") return { id, status: "unknown" };
  return { id, status: statusAfter(standing.why), ...(standing.reason !== undefined && { reason: standing.reason }) };
}

function statusAfter(why: Closure): "rejected" | "expired" | "void" {
  return why === "rejected" || why === "expired" ? why : "void";
}
