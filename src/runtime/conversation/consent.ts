// The user's answer to a recap. It needs no model, unless one has said that more remains to be done.
import type { Events, JournalEvent, Outcome, Proposal } from "../journal/events.ts";
import { lastOf, nextQueued, unansweredProposal } from "../journal/queries.ts";
import { resumePlans } from "../plans/run.ts";
import { type Scope, scopeEvenIfRemoved } from "../scope.ts";
import { phrasesOf, say } from "../speech.ts";
import { close } from "../tools/close.ts";
import { commit } from "../tools/commit.ts";
import { callTool } from "../tools/door.ts";
import { goOn } from "./go-on.ts";

/** The proposal whose recap is the last thing said, if the user can have read it when they wrote at `writtenAt`. */
export function justRecapped(events: Events, writtenAt: number): Proposal | undefined {
  const waiting = unansweredProposal(events);
  const last = lastOf(events, "said", "message");
  const follows =
    last?.type === "said" && last.kind === "recap" && last.proposal === waiting?.id && last.at <= writtenAt;
  return follows ? waiting : undefined;
}

/** Anyone may have written a message that comes by a channel, so its yes only gets the recap again. */
export async function answerInWords(
  scope: Scope,
  proposal: Proposal,
  answer: "yes" | "no",
  { channel, useModel }: { channel: string | undefined; useModel: boolean },
): Promise<void> {
  const { journal, engine } = scope;
  if (channel === undefined || answer === "no") return answerRecap(scope, proposal, answer, useModel);
  if (engine.clock.now() >= proposal.expiresAt) return answerRecap(scope, proposal, "no", useModel);
  say(scope, phrasesOf(scope).wordsDoNotConfirm);
  const { text = proposal.recap } = lastOf(journal.events.filter(isRecap), "said") ?? {};
  journal.add({ type: "said", by: "code", kind: "recap", text, proposal: proposal.id });
}

function isRecap(event: JournalEvent): boolean {
  return event.type === "said" && event.kind === "recap";
}

export async function answerRecap(
  turn: Scope,
  proposal: Proposal,
  answer: "yes" | "no",
  useModel: boolean,
): Promise<void> {
  // What the answer sets off would be dropped for good by an abort, so only the model can be stopped.
  const scope = { ...turn, signal: undefined };
  const proposer = scopeEvenIfRemoved(scope, proposal.agent);
  const phrases = phrasesOf(scope);
  if (scope.engine.clock.now() >= proposal.expiresAt) {
    await close(proposer, proposal, "expired");
    return say(scope, phrases.expired);
  }
  if (answer === "no") {
    await close(proposer, proposal, "declined");
    say(scope, phrases.declined);
  } else {
    const outcome = await commit(proposer, proposal, { by: "user" });
    explain(scope, outcome);
    if ("code" in outcome && outcome.code === "terms_changed") {
      const { tool, args, step } = proposal;
      explain(scope, await callTool(proposer, { id: scope.engine.newId("call"), tool, args, step }));
    }
  }
  for (const outcome of await resumePlans(scope)) explain(scope, outcome);
  await takeUpQueue(scope);
  await goOn(turn, useModel);
}

async function takeUpQueue(scope: Scope): Promise<void> {
  const { journal, engine } = scope;
  const isFree = () => !unansweredProposal(journal.events) && !journal.header.withHuman;
  for (let next = nextQueued(journal.events); next && isFree(); next = nextQueued(journal.events)) {
    const call = { id: engine.newId("call"), tool: next.tool, args: next.args, resumes: next.call };
    explain(scope, await callTool(scopeEvenIfRemoved(scope, next.agent), call));
  }
}

/** Recaps and receipts speak for themselves. A refusal has to be passed on. */
function explain(scope: Scope, outcome: Outcome): void {
  if (outcome.status === "refused") say(scope, outcome.message);
  if (outcome.status === "error") say(scope, phrasesOf(scope).failed);
}
