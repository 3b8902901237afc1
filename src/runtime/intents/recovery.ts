// What becomes of an intent whose own turn did not settle it: it is tried again where that is safe, or goes to a person.
import { callHandOff } from "../conversation/respond.ts";
import { GuichetError } from "../errors.ts";
import type { Events, Intent, NewEvent, Proposal } from "../journal/events.ts";
import { lastOf, proposalOf, standingOf, stillAt } from "../journal/queries.ts";
import { resumePlans } from "../plans/run.ts";
import { type Engine, inTurn, type Session, scopeEvenIfRemoved } from "../scope.ts";
import { phrasesOf, staffPhrasesOf } from "../speech.ts";
import { actionOf, committed, effectOf } from "../tools/effect.ts";
import { runExternal } from "./run.ts";

/** A hand-off that is always refused must not be tried at every sweep for good. The intent stays listed. */
const MAX_HAND_OFFS = 20;

/** What a person has found out on the other side. The user is told `receipt`, or by default that it went through. */
export type IntentFinding = { tookEffect: true; receipt?: string } | { tookEffect: false };

export function isInterrupted({ status, overdueAt }: Intent, now: number): boolean {
  return status === "running" && now >= overdueAt;
}

export async function listIntents({ store, clock }: Engine): Promise<Intent[]> {
  const intents = await store.intents();
  return intents.map((intent) => (isInterrupted(intent, clock.now()) ? { ...intent, status: "interrupted" } : intent));
}

/** Returns the intents that are left for a person. One that fails is reported, and does not stop the others. */
export async function sweepIntents(engine: Engine): Promise<Intent[]> {
  for (const intent of await listIntents(engine)) {
    const { id, conversation, status } = intent;
    try {
      // The hand-off after an unknown outcome may have failed, or a crash may have come before it.
      const lacksHandOff = status === "unknown" && awaitingHandOff(await engine.store.read(conversation));
      if (status === "interrupted" || lacksHandOff) await recoverConversation(engine, intent);
    } catch (error) {
      engine.onError(error, { conversation, source: `intent ${id}` });
    }
  }
  return (await engine.store.intents()).filter(({ status }) => status === "unknown");
}

/** Takes a turn in the intent's conversation, so it waits if the intent's own turn is still running. */
export function recoverConversation(engine: Engine, { conversation }: Intent): Promise<void> {
  return inTurn(engine, conversation, {}, async (session) => {
    await recoverInterrupted(session);
    await resumePlans(session);
    await handOffUnknown(session);
  });
}

/** Call it with the conversation's turn in hand: an intent that is still running was then left by a turn that died. */
export async function recoverInterrupted(session: Session): Promise<void> {
  const { events } = session.journal;
  for (const started of stillAt(events, "started")) {
    const proposal = proposalOf(events, started.proposal);
    if (proposal) await runExternal(scopeEvenIfRemoved(session, proposal.agent), proposal, "interrupted");
  }
}

/** Only a person can find out what became of an effect whose outcome is unknown. */
export async function handOffUnknown(session: Session): Promise<void> {
  const { events } = session.journal;
  const proposal = awaitingHandOff(events);
  const mainAgent = proposal && lastOf(events, "opened")?.agent;
  if (!proposal || !mainAgent) return;
  await callHandOff(
    scopeEvenIfRemoved(session, mainAgent),
    staffPhrasesOf(session).unknownTicket(proposal.id, proposal.recap),
  );
}

/** The latest proposal whose outcome is unknown, if no hand-off has followed. One that failed is tried again. */
function awaitingHandOff(events: Events): Proposal | undefined {
  const latest = lastOf(events, "unknown", "handed_off");
  // In format 1 it has no intent, and its own turn dealt with it.
  if (latest?.type !== "unknown" || !latest.intent || standingOf(events, latest.proposal) !== latest) return undefined;
  const since = events.slice(events.lastIndexOf(latest));
  if (since.filter((event) => event.type === "called" && event.does === "handoff").length >= MAX_HAND_OFFS)
    return undefined;
  const proposal = proposalOf(events, latest.proposal);
  // A hand-off whose own outcome is unknown may have opened its ticket, and another would be no surer.
  return proposal?.does === "handoff" ? undefined : proposal;
}

/** Records a person's finding, tells the user, and frees the locks. The first finding stands. */
export async function settleIntent(engine: Engine, id: string, staff: string, finding: IntentFinding): Promise<void> {
  if (typeof finding?.tookEffect !== "boolean")
    throw new GuichetError("bad_input", "say whether it took effect: { tookEffect: true } or { tookEffect: false }");
  const intent = (await listIntents(engine)).find((it) => it.id === id);
  if (!intent) throw new GuichetError("not_found", `there is no intent ${id}, or it has been settled`);
  if (intent.status === "running") throw new GuichetError("busy", `intent ${id} is still running`);

  await inTurn(engine, intent.conversation, {}, async (session) => {
    const { journal } = session;
    const proposal = proposalOf(journal.events, id);
    const standing = standingOf(journal.events, id)?.type;
    if (!proposal || (standing !== "started" && standing !== "unknown"))
      throw new GuichetError("not_found", `there is no intent ${id}, or it has been settled`);
    const scope = scopeEvenIfRemoved(session, proposal.agent);
    const action = actionOf(scope, proposal);
    if (action) engine.cache.outdate(action);
    journal.add(...findingEvents(session, proposal, staff, finding));
  });
}

function findingEvents(session: Session, proposal: Proposal, staff: string, finding: IntentFinding): NewEvent[] {
  const { foundDone, foundNotDone } = phrasesOf(session);
  if (finding.tookEffect) {
    const effect = effectOf(proposal, { receipt: finding.receipt ?? foundDone(proposal.recap) });
    return committed(session, proposal, effect, staff);
  }
  return [
    { type: "closed", proposal: proposal.id, why: "failed", staff },
    { type: "said", by: "code", kind: "text", text: foundNotDone(proposal.recap), proposal: proposal.id },
  ];
}
