// The second half of an action. In one transaction: take the locks, use the grant up, run the checks and `prepare`
// again on fresh data, commit, and journal the effect. All of that happens, or none of it. For an external action the
// transaction ends with its intent instead, which holds the locks while `commit` runs.

import { intentLocks, runningIntent, transactionLocks } from "../intents/locks.ts";
import { longestRunMs, runExternal } from "../intents/run.ts";
import { Blocked, whenUnlocked } from "../intents/waiting.ts";
import type { Closure, Grant, Outcome, Proposal } from "../journal/events.ts";
import type { JournalTransaction } from "../journal/journal.ts";
import { standingOf, usedGrants } from "../journal/queries.ts";
import { canonical, toJson } from "../json.ts";
import { report, type Scope } from "../scope.ts";
import { phrasesOf } from "../speech.ts";
import { admit, broken, type Invocation, refused, review, type Stopped, timed } from "./checks.ts";
import { close, closing, release } from "./close.ts";
import { actionOf, committed, effectOf, runCommit, runPrepare } from "./effect.ts";
import { type Action, HANDLERS, type Offer, Refusal } from "./tool.ts";

type Attempt = Invocation & Pick<JournalTransaction, "record"> & { tool: Action; proposal: Proposal };

/** Thrown to roll back what was written before a refusal. */
class RolledBack extends Error {
  readonly outcome: Stopped;

  constructor(outcome: Stopped) {
    super(outcome.message);
    this.outcome = outcome;
  }
}

export async function commit(scope: Scope, proposal: Proposal, grant: Grant): Promise<Outcome> {
  const tool = actionOf(scope, proposal);
  if (!tool)
    return endRefused(scope, proposal, refused({ code: "switched_off", message: phrasesOf(scope).notOffered }));

  let outcome: Outcome | "started";
  try {
    outcome = await whenUnlocked(scope, intentLocks(scope, proposal), () =>
      scope.journal.transaction(transactionLocks(scope, proposal), (transaction) =>
        commitWithin({ ...transaction, scope, tool, proposal, stage: "commit", gates: [] }, grant),
      ),
    );
  } catch (error) {
    return afterRollback(scope, proposal, grant, error);
  }
  if (outcome === "started") return runExternal(scope, proposal, "fresh");
  scope.engine.cache.outdate(tool);
  return outcome;
}

async function commitWithin(attempt: Attempt, grant: Grant): Promise<Outcome | "started"> {
  const { scope, tool, proposal, record } = attempt;
  const { events } = scope.journal;
  const phrases = phrasesOf(scope);
  const stop = async (why: Closure, outcome: Stopped) => {
    await record(...closing(scope, proposal, why, { cause: outcome.message }));
    return outcome;
  };
  const expected = grant.by === "staff" ? "held" : "proposed";
  if (standingOf(events, proposal.id)?.type !== expected) throw new Error(`proposal ${proposal.id} is not ${expected}`);
  if (grant.by === "operator" && usedGrants(events).has(grant.id)) {
    return stop("refused", refused({ code: "not_granted", message: phrases.notGranted }));
  }

  // This comes first because the store turns it down if the journal has moved on, or if an intent holds a lock.
  await record({ type: "granted", proposal: proposal.id, grant, locks: intentLocks(scope, proposal) });
  if (grant.by === "staff") await release(attempt, tool, proposal);

  const admitted = await admit(attempt, proposal.args);
  if ("status" in admitted) return stop("refused", admitted);
  const offer = await runPrepare(attempt, tool, admitted.input);
  if (offer instanceof Refusal) return stop("refused", refused(offer));
  const hasSameTotal = offer.total === proposal.total && offer.currency === proposal.currency;
  if (canonical(toJson(offer.terms)) !== canonical(proposal.terms) || !hasSameTotal) {
    return stop("changed", refused({ code: "terms_changed", message: phrases.termsChanged }));
  }
  if (offer.approval !== undefined && grant.by !== "staff") return holdForStaff(attempt, offer, offer.approval);

  // With no data in the store, whatever `commit` changes lives elsewhere.
  if (tool.external || attempt.data === undefined) {
    const intent = runningIntent(scope, proposal, longestRunMs(scope.engine, tool));
    await record({ type: "started", proposal: proposal.id, intent });
    return "started";
  }
  const done = await runCommit(attempt, tool, proposal, offer.terms);
  if (done instanceof Refusal) throw new RolledBack(refused(done));
  const effect = effectOf(proposal, done);
  const objection = await review(attempt, admitted.input, effect);
  if (objection) throw new RolledBack(objection);
  await record(...committed(scope, proposal, effect));
  return { status: "done", effect };
}

async function holdForStaff(attempt: Attempt, offer: Offer, reason: string): Promise<Outcome> {
  const { engine, journal } = attempt.scope;
  const { id, tool, recap, total, currency } = attempt.proposal;
  const { user, context, requestedBy } = journal.header;
  const askedAt = engine.clock.now();
  const expiresAt = askedAt + engine.limits.approvalMs;
  const answer: unknown = await timed(attempt, { key: id, until: expiresAt }, (told) =>
    attempt.tool[HANDLERS].hold?.(offer.terms, told),
  );
  if (answer instanceof Refusal) throw new RolledBack(refused(answer));
  const approval = {
    id,
    conversation: journal.id,
    user,
    context,
    requestedBy,
    tool,
    recap,
    total,
    currency,
    reason,
    note: offer.note,
    askedAt,
    expiresAt,
  };
  await attempt.record(
    { type: "held", proposal: id, approval },
    { type: "said", by: "code", kind: "text", text: phrasesOf(attempt.scope).sentToStaff, proposal: id },
  );
  return { status: "awaiting_approval", proposal: id };
}

async function afterRollback(scope: Scope, proposal: Proposal, grant: Grant, error: unknown): Promise<Outcome> {
  const phrases = phrasesOf(scope);
  if (error instanceof RolledBack) return endRefused(scope, proposal, error.outcome);
  // Staff can try again, and the hold stays meanwhile.
  if (grant.by === "staff") throw error;
  if (error instanceof Blocked) {
    const refusal = error.needsPerson
      ? { code: "intent_unknown", message: phrases.blockedByUnknown }
      : { code: "intent_running", message: phrases.busy };
    return endRefused(scope, proposal, refused(refusal));
  }
  report(scope, `commit of ${proposal.tool}`, error);
  // If it did commit and only the answer was lost, storing this fails as stale and the effect is found on reload.
  await close(scope, proposal, "failed");
  return broken("commit_failed", phrases.failed);
}

async function endRefused(scope: Scope, proposal: Proposal, outcome: Stopped): Promise<Outcome> {
  await close(scope, proposal, "refused", { cause: outcome.message });
  return outcome;
}
