// The agent loop: ask the model, run its calls through the door, repeat. Streamed or not, main agent or sub-agent.
import { writesCall } from "./check/index.ts";
import { verdictOn } from "./check/verdict.ts";
import { askModel } from "./model/ask.ts";
import { callsOf, type Reply, textOf } from "./model/reply.ts";
import { report, type Scope } from "./scope.ts";
import { screened } from "./text-hooks.ts";
import type { Agent } from "./tools/agent.ts";
import { hasAskedUser, runCalls } from "./tools/batch.ts";
import { instructed } from "./tools/in-context.ts";
import { Refusal } from "./tools/tool.ts";

type Bound = "aborted" | "step_limit" | "token_limit" | "time_limit" | "over_budget";
type Flaw = { flaw: "cut_short" | "empty_reply" | "no_call" | "untrue_reply"; text: string };

export type Ending =
  | { ended: "answered"; text: string; unchecked?: string }
  /** A hook refused the answer, and `text` is what the user is told. */
  | { ended: "withheld"; text: string }
  /** Code has the last word: there is a recap to show, a person has taken over, or the task is done. */
  | { ended: "acted" }
  | { ended: Bound | Flaw["flaw"] | "model_refused" | "model_unavailable" | "no_instructions" };

export interface Goal {
  /** Asked after each reply's calls, so that no model call is spent on saying that the work is done. */
  until(): boolean;
  /** Words alone are no answer: the model is told so once, and then made to call a tool where it can be. */
  mustCall?: boolean;
  /** The same, even after it has made calls. */
  takesNoWords?: boolean;
}

export async function runAgent(scope: Scope, goal: Goal): Promise<Ending> {
  let agent: Agent;
  try {
    agent = instructed(scope.agent, scope.journal.header.context);
  } catch (error) {
    report(scope, "instructions", error);
    return { ended: "no_instructions" };
  }
  return loop({ ...scope, agent }, goal);
}

async function loop(scope: Scope, goal: Goal): Promise<Ending> {
  const { journal, thread } = scope;
  const start = journal.events.length;
  const flawsSeen = new Set<Flaw["flaw"]>();
  let hasCalled = false;
  let forceCall = false;

  for (let steps = 0; ; steps++) {
    const bound = boundReached(scope, steps);
    if (bound) return { ended: bound };
    await journal.flush();
    if (!(await scope.engine.withinBudget(journal))) return { ended: "over_budget" };

    const reply = await askModel(scope, { roomy: flawsSeen.has("cut_short"), forceCall });
    forceCall = false;
    if (!reply) return { ended: whyNoReply(scope, hasCalled) };
    if (reply.stop === "refused") return { ended: "model_refused" };

    // What the reply holds decides, not its finish reason. But no call of a reply that was cut short ever runs.
    const calls = reply.stop === "cut_short" ? [] : callsOf(reply);
    if (calls.length > 0) {
      hasCalled = true;
      await runCalls(scope, calls);
      if (hasAskedUser(scope, start) || journal.header.withHuman || goal.until()) return { ended: "acted" };
      continue;
    }
    if (reply.stop === "paused") continue;

    const flaw = await judge(scope, reply, goal.takesNoWords === true || (goal.mustCall === true && !hasCalled));
    if ("ended" in flaw) return flaw;
    // The model is told once. The second time, code answers.
    journal.add({ type: "corrected", thread, ...flaw });
    if (flawsSeen.has(flaw.flaw)) return { ended: flaw.flaw };
    flawsSeen.add(flaw.flaw);
    // A model that made something up without calling anything seldom does better for being asked.
    const skippedCall = flaw.flaw === "no_call" || (flaw.flaw === "untrue_reply" && !hasCalled);
    forceCall = skippedCall || writesCall(textOf(reply), scope.agent.tools);
  }
}

async function judge(scope: Scope, reply: Reply, owesCall: boolean): Promise<Flaw | Ending> {
  if (reply.stop === "cut_short") {
    return { flaw: "cut_short", text: "Your reply was cut short, and none of it was used. Be brief." };
  }
  if (owesCall) return { flaw: "no_call", text: "Nobody reads your words. Call a tool." };
  const text = textOf(reply);
  if (text === "") return { flaw: "empty_reply", text: "Your reply was empty. Answer, or call a tool." };
  const { problems, unchecked } = await verdictOn(scope, text);
  if (problems.length === 0) return afterHooks(scope, text, unchecked);
  const advice = "Call the tool that it takes, or say only what tool results show.";
  return { flaw: "untrue_reply", text: `Your reply was not shown. ${problems.join(" ")} ${advice}` };
}

async function afterHooks(scope: Scope, answer: string, unchecked: string | undefined): Promise<Ending> {
  const text = await screened(scope, "reply", answer, scope.journal.header.channel);
  return text instanceof Refusal ? { ended: "withheld", text: text.message } : { ended: "answered", text, unchecked };
}

function boundReached(scope: Scope, ownSteps: number): Bound | undefined {
  const { spent, engine, agent } = scope;
  if (spent.steps >= engine.limits.steps || ownSteps >= (agent.steps ?? Infinity)) return "step_limit";
  if (spent.tokens >= engine.limits.turnTokens) return "token_limit";
  return interruption(scope);
}

/** A model that let the turn run out without one call is down, and not merely slow, so the guide may still answer. */
function whyNoReply(scope: Scope, hasCalled: boolean): Bound | "model_unavailable" {
  const bound = interruption(scope);
  return bound === undefined || (bound === "time_limit" && !hasCalled) ? "model_unavailable" : bound;
}

function interruption({ signal, spent, engine }: Scope): Bound | undefined {
  if (signal?.aborted) return "aborted";
  return engine.clock.now() - spent.since >= engine.limits.turnMs ? "time_limit" : undefined;
}
