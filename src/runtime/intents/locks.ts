// An external action runs after its transaction has ended, so its intent holds its locks until the outcome is stored.
import type { Intent, Proposal } from "../journal/events.ts";
import type { Session } from "../scope.ts";

/** What the transaction of a proposal locks: its user, or a guest's conversation, and what `prepare` named. */
export function transactionLocks({ journal }: Session, proposal: Proposal): string[] {
  return [`user:${journal.header.user ?? journal.id}`, ...proposal.locks];
}

/** The locks that no intent may hold when a proposal commits. A hand-off has none, so it always gets through. */
export function intentLocks(session: Session, proposal: Proposal): string[] {
  return proposal.does === "handoff" ? [] : transactionLocks(session, proposal);
}

/** `longestMs` is the time that all its attempts together may take. */
export function runningIntent(session: Session, proposal: Proposal, longestMs: number): Intent {
  const { engine, journal } = session;
  const { id, tool, recap, total } = proposal;
  const startedAt = engine.clock.now();
  return {
    id,
    conversation: journal.id,
    user: journal.header.user,
    context: journal.header.context,
    tool,
    recap,
    total,
    status: "running",
    locks: intentLocks(session, proposal),
    startedAt,
    overdueAt: startedAt + longestMs,
  };
}

/** A person may take days to settle it, so the user's lock is given back and only the named ones are kept. */
export function unknownIntent(running: Intent, proposal: Proposal): Intent {
  return { ...running, status: "unknown", locks: running.locks.filter((lock) => proposal.locks.includes(lock)) };
}
