// Runs an external action once its intent is in the journal, with no transaction open, and stores what came of it.
import type { Effect, Events, NewEvent, Outcome, Proposal } from "../journal/events.ts";
import { standingOf } from "../journal/queries.ts";
import { type Engine, report, type Scope } from "../scope.ts";
import { phrasesOf, say } from "../speech.ts";
import { type Invocation, refused, review } from "../tools/checks.ts";
import { closing } from "../tools/close.ts";
import { actionOf, committed, effectOf, runCommit } from "../tools/effect.ts";
import { parseStrictly } from "../tools/input.ts";
import { type Action, type Done, Refusal } from "../tools/tool.ts";
import { runningIntent, unknownIntent } from "./locks.ts";

const IDEMPOTENT_ATTEMPTS = 3;
const STORE_ATTEMPTS = 3;
const RETRY_PAUSE_MS = 250;

/** `interrupted` is an intent that a crash left with no outcome. It may have taken effect. */
type Origin = "fresh" | "interrupted";

/** Undefined when nobody can tell whether it took effect. */
type Result = Effect | Refusal | undefined;

/** The time after which an intent that is still running must have been interrupted. */
export function longestRunMs({ limits }: Engine, action: Action): number {
  const attempts = action.external === "idempotent" ? IDEMPOTENT_ATTEMPTS : 1;
  return attempts * ((action.timeoutMs ?? limits.toolMs) + RETRY_PAUSE_MS * (attempts - 1));
}

export async function runExternal(scope: Scope, proposal: Proposal, origin: Origin): Promise<Outcome> {
  const { engine, journal } = scope;
  // An action that has been switched off since is not run again, even if that would be safe.
  const action = actionOf(scope, proposal);
  const result = action && (await attempt(scope, action, proposal, origin));
  if (action) engine.cache.outdate(action);
  await storeOutcome(scope, proposal, result);

  const standing = standingOf(journal.events, proposal.id);
  if (standing?.type === "committed") return { status: "done", effect: standing.effect };
  const isRefused = result instanceof Refusal && standing?.type === "closed";
  return isRefused ? refused(result) : { status: "unknown", proposal: proposal.id };
}

/** If the store stays out of reach, the intent is left running for a sweep, and the user must not hear that it failed. */
async function storeOutcome(scope: Scope, proposal: Proposal, result: Result): Promise<void> {
  for (let tried = 0; tried < STORE_ATTEMPTS; tried++) {
    if (tried > 0) await scope.engine.clock.sleep(RETRY_PAUSE_MS * tried);
    try {
      return await scope.journal.settle((events) => outcomeEvents(scope, proposal, result, events));
    } catch (error) {
      report(scope, `outcome of ${proposal.id}`, error);
    }
  }
  say(scope, phrasesOf(scope).outcomeUnknown, proposal.id);
}

/** A commit that throws may have taken effect, so it is tried again only if the other side honours our key. */
async function attempt(scope: Scope, action: Action, proposal: Proposal, origin: Origin): Promise<Result> {
  const { engine } = scope;
  const isIdempotent = action.external === "idempotent";
  if (origin === "interrupted" && !isIdempotent) return undefined;

  const invocation: Invocation = { scope, tool: action, stage: "commit", data: engine.store.data, gates: [] };
  for (let tried = 0; tried < (isIdempotent ? IDEMPOTENT_ATTEMPTS : 1); tried++) {
    if (tried > 0) await engine.clock.sleep(RETRY_PAUSE_MS * tried);
    let answer: Done | Refusal;
    try {
      answer = await runCommit(invocation, action, proposal, structuredClone(proposal.terms));
    } catch (error) {
      report(scope, `commit of ${action.name}`, error);
      continue;
    }
    if (!(answer instanceof Refusal)) return reviewedEffect(invocation, proposal, answer);
    // A refusal speaks for its own attempt. It does not show that an earlier one had no effect.
    return origin === "fresh" && tried === 0 ? answer : undefined;
  }
  return undefined;
}

/** Nothing can be undone now. An output that a hook refuses, or that JSON cannot hold, is only kept from the model. */
async function reviewedEffect(invocation: Invocation, proposal: Proposal, done: Done): Promise<Effect> {
  try {
    const effect = effectOf(proposal, done);
    if (invocation.scope.engine.hooks.length === 0) return effect;
    const parsed = await parseStrictly(invocation.tool, structuredClone(proposal.args));
    if ("input" in parsed && !(await review(invocation, parsed.input, effect))) return effect;
  } catch (error) {
    report(invocation.scope, `output of ${proposal.tool}`, error);
  }
  return effectOf(proposal, { ...done, output: null });
}

/** If this process stalled, another may have settled the intent meanwhile. Only a real effect overrules that. */
function outcomeEvents(scope: Scope, proposal: Proposal, result: Result, events: Events): NewEvent[] {
  const standing = standingOf(events, proposal.id);
  const hasTakenEffect = result !== undefined && !(result instanceof Refusal);
  if (hasTakenEffect) return standing?.type === "committed" ? [] : committed(scope, proposal, result);
  if (standing?.type !== "started") return [];
  if (result) return closing(scope, proposal, "refused", { cause: result.message });

  // Format 1 stored no intent with this event.
  const running = standing.intent ?? runningIntent(scope, proposal, 0);
  return [
    { type: "unknown", proposal: proposal.id, intent: unknownIntent(running, proposal) },
    { type: "said", by: "code", kind: "text", text: phrasesOf(scope).outcomeUnknown, proposal: proposal.id },
  ];
}
