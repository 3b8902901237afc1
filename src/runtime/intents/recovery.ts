// What becomes of an intent whose own turn did not settle it: it is tried again where that is safe, or goes to a person.
import { callHandOff } from "../conversation/respond.ts";
import { GuichetError } from "../errors.ts";
import type { Events, Intent, NewEvent, Proposal } from "../journal/events.ts";
import { lastOf, proposalOf, standingOf, stillAt } from "../journal/queries.ts";
import { type Engine, formerScopeOf, inTurn, type Session } from "../scope.ts";
import { phrasesOf } from "../speech.ts";
import { actionOf, committed, effectOf } from "../tools/effect.ts";
import { carryOut } from "./carry-out.ts";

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
      // A crash can also come between an unknown outcome and its hand-off.
      const lacksHandOff = status === "unknown" && awaitingHandOff(await engine.store.read(conversation));
      if (status === "interrupted" || lacksHandOff) await takeUp(engine, intent);
    } catch (error) {
      engine.onError(error, { conversation, source: `intent ${id}` });
    }
  }
  return (await engine.store.intents()).filter(({ status }) => status === "unknown");
}

/** Does what the conversation's next turn would do first. If the intent's own turn is still running, it waits for that. */
export function takeUp(engine: Engine, { conversation }: Intent): Promise<void> {
  return inTurn(engine, conversation, {}, async (session) => {
    await recover(session);
    await referUnknown(session);
  });
}

/** Call it with the conversation's turn in hand: an intent that is still running was then left by a turn that died. */
export async function recover(session: Session): Promise<void> {
  const { events } = session.journal;
  for (const started of stillAt(events, "started")) {
    const proposal = proposalOf(events, started.proposal);
    if (proposal) await carryOut(formerScopeOf(session, proposal.agent), proposal, "interrupted");
  }
}

/** Only a person can find out what became of an effect whose outcome is unknown. */
export async function referUnknown(session: Session): Promise<void> {
  const { events } = session.journal;
  const proposal = awaitingHandOff(events);
  const mainAgent = proposal && lastOf(events, "opened")?.agent;
  if (!proposal || !mainAgent) return;
  await callHandOff(formerScopeOf(session, mainAgent), phrasesOf(session).unknownTicket(proposal.id, proposal.recap));
}

/** The proposal whose outcome has become unknown since the last turn or hand-off. */
function awaitingHandOff(events: Events): Proposal | undefined {
  const latest = lastOf(events, "unknown", "turn_ended", "handed_off");
  if (latest?.type !== "unknown" || standingOf(events, latest.proposal) !== latest) return undefined;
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
    const scope = formerScopeOf(session, proposal.agent);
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
