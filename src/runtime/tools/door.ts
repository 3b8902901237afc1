// The one door. Every call, from a model, a plan, a coordinator or a menu, takes the same path:
// role → strict parse → identity → gates → before-hooks → limits → run → after-hooks → journal.
import { hasCode, isPassing } from "../errors.ts";
import { type Called, MAIN, type Outcome, type StepRef } from "../journal/events.ts";
import type { Json } from "../json.ts";
import { runRequestedPlan } from "../plans/plan-tool.ts";
import { report, type Scope } from "../scope.ts";
import { phrasesOf } from "../speech.ts";
import { admit, broken, type Invocation, refused, review } from "./checks.ts";
import { runAgentTool } from "./delegate.ts";
import { propose } from "./propose.ts";
import { runRead } from "./read.ts";

export interface CallRequest {
  id: string;
  tool: string;
  args: Json;
  resumes?: string;
  step?: StepRef;
}

export type Result = Pick<Called, "outcome" | "found" | "facts" | "gates" | "does" | "cached">;

export const HAND_OFF_LIMIT = "hand_off_limit";

const STAGES = { read: "read", action: "propose", agent: "delegate", plan: "plan" } as const;

/** Never throws for a bad call or a broken tool: whatever happens is an outcome, and is journalled. */
export async function callTool(scope: Scope, call: CallRequest): Promise<Outcome> {
  const startedAt = scope.engine.clock.now();
  const result = await pass(scope, call);
  recordCall(scope, call, result, scope.engine.clock.now() - startedAt);
  return result.outcome;
}

export function recordCall(
  { journal, thread, agent }: Scope,
  { id, ...call }: CallRequest,
  result: Result,
  ms = 0,
): void {
  journal.add({ type: "called", thread, agent: agent.name, call: id, ...call, ...result, ms });
}

async function pass(scope: Scope, call: CallRequest): Promise<Result> {
  const tool = scope.agent.tools.get(call.tool);
  if (!tool) return { outcome: broken("unknown_tool", "There is no such tool. Use one of those on offer.") };
  if (scope.journal.header.withHuman)
    return { outcome: refused({ code: "with_human", message: phrasesOf(scope).withHuman }) };
  if (scope.signal?.aborted) return { outcome: { status: "not_started" } };

  const invocation: Invocation = { scope, tool, stage: STAGES[tool.kind], data: scope.engine.store.data, gates: [] };
  const trail = { gates: invocation.gates, does: tool.kind === "action" ? tool.does : undefined };
  try {
    const admitted = await admit(invocation, call.args);
    if ("status" in admitted) return { ...trail, outcome: admitted };
    if (!scope.engine.rates.allow(scope, tool)) {
      return { ...trail, outcome: refused({ code: "rate_limited", message: phrasesOf(scope).tooOften }) };
    }
    if (trail.does === "handoff" && !(await mayHandOff(scope))) {
      return { ...trail, outcome: refused({ code: HAND_OFF_LIMIT, message: phrasesOf(scope).tooManyHandOffs }) };
    }
    const subAgent = scope.thread === MAIN ? undefined : scope.agent.name;
    scope.onProgress?.({ type: "tool", tool: tool.name, call: call.id, subAgent });
    return { ...trail, ...(await run(invocation, call, admitted.input)) };
  } catch (error) {
    return { ...trail, outcome: failure(scope, tool.name, error) };
  }
}

async function mayHandOff({ engine, journal, isHandOffOwed, offered }: Scope): Promise<boolean> {
  const isTrial = offered !== undefined;
  return isHandOffOwed || isTrial || ((await engine.mayHandOff?.(journal.id, journal.header.user)) ?? true);
}

async function run(invocation: Invocation, call: CallRequest, input: unknown): Promise<Result> {
  const { scope, tool } = invocation;
  if (tool.kind === "action") return { outcome: await propose(invocation, tool, call, input) };

  let result: Result;
  if (tool.kind === "read") result = await runRead(invocation, tool, call.args, input);
  else if (tool.kind === "plan") result = { outcome: await runRequestedPlan(scope, input) };
  else result = { outcome: { status: "ok", output: await runAgentTool(scope, tool, input) } };

  const objection = result.outcome.status === "ok" && (await review(invocation, input, result.outcome.output));
  return objection ? { outcome: objection } : result;
}

function failure(scope: Scope, tool: string, error: unknown): Outcome {
  if (scope.signal?.aborted && error === scope.signal.reason) return broken("aborted", "It was stopped.");
  report(scope, `tool ${tool}`, error);
  if (hasCode(error, "timeout")) return broken("timeout", "The tool took too long.");
  return isPassing(error)
    ? broken("unavailable", "The tool is unavailable for now.")
    : broken("tool_failed", "The tool failed.");
}
