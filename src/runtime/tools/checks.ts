// The checks of the door. An action passes them when it is proposed, and again inside the transaction that commits it.
import type { GateCheck, Outcome } from "../journal/events.ts";
import { findingOf } from "../journal/queries.ts";
import { isDeeperThan, type Json } from "../json.ts";
import { contextOf, report, type Scope } from "../scope.ts";
import { phrasesOf } from "../speech.ts";
import { type Awaitable, within } from "../timing.ts";
import type { Gate } from "./finding.ts";
import type { Hook, HookCall } from "./hooks.ts";
import { parseStrictly } from "./input.ts";
import { HANDLERS, Refusal, type Tool, type ToolContext, type Touched } from "./tool.ts";

const MAX_ARGUMENT_CHARS = 32_000;
const MAX_ARGUMENT_DEPTH = 16;

/** A call on its way through the door. */
export interface Invocation {
  scope: Scope;
  tool: Tool;
  stage: HookCall["stage"];
  data: unknown;
  /** Filled in as gates are tried, for the journal. */
  gates: GateCheck[];
}

export type Stopped = Extract<Outcome, { code: string }>;

export function refused({ code, message }: Pick<Refusal, "code" | "message">): Stopped {
  return { status: "refused", code, message };
}

export function broken(code: string, message: string): Stopped {
  return { status: "error", code, message };
}

/** Strict parse → identity → gates → before-hooks. */
export async function admit(invocation: Invocation, args: Json): Promise<{ input: unknown } | Stopped> {
  const { scope, tool } = invocation;
  const text = isDeeperThan(args, MAX_ARGUMENT_DEPTH) ? undefined : JSON.stringify(args);
  if (text === undefined || text.length > MAX_ARGUMENT_CHARS) {
    return broken(
      "invalid_arguments",
      `The limits are ${MAX_ARGUMENT_CHARS} characters and ${MAX_ARGUMENT_DEPTH} levels.`,
    );
  }
  // A schema may hand back the very object that it was given, and a handler must not reach the journal's copy.
  const parsed = await parseStrictly(tool, JSON.parse(text));
  if ("problem" in parsed) return broken("invalid_arguments", parsed.problem);

  if (!tool.guests && scope.journal.header.user === null) {
    return refused({ code: "sign_in_required", message: phrasesOf(scope).signInFirst });
  }
  const gates = tool.isAnswer ? [] : [...scope.agent.requires, ...tool.requires];
  const shut = tryGates(scope, gates, parsed.input, invocation.gates);
  return shut ?? (await askHooks(invocation, parsed.input, (hook, call) => hook.before?.(call))) ?? parsed;
}

export function review(invocation: Invocation, input: unknown, output: Json): Promise<Stopped | undefined> {
  return askHooks(invocation, input, (hook, call) => hook.after?.(call, structuredClone(output)));
}

export function tryGates(
  scope: Scope,
  gates: readonly Gate[],
  input: unknown,
  tried: GateCheck[],
): Stopped | undefined {
  const { events, header } = scope.journal;
  for (const { finding, about } of gates) {
    const check: GateCheck = { finding: finding.name, subject: null, open: false };
    tried.push(check);
    try {
      check.subject = about({ input, user: header.user, context: structuredClone(header.context) }) ?? null;
      const value = check.subject === null ? undefined : findingOf(events, finding, check.subject);
      check.open = value !== undefined && finding.holds(value) === true;
    } catch (error) {
      report(scope, `gate ${finding.name}`, error);
    }
    if (!check.open) return refused({ code: "gate_shut", message: phrasesOf(scope).notEstablished(finding.name) });
  }
  return undefined;
}

/** Runs a tool's or a hook's code under its time limit, with `extra` in its context. An abort never interrupts a commit. */
export function timed<Extra extends object, T>(
  { scope, tool, stage, data }: Invocation,
  extra: Extra,
  work: (context: ToolContext<unknown, string | null> & Extra) => Awaitable<T>,
): Promise<T> {
  const outer = stage === "commit" ? undefined : scope.signal;
  return within(tool.timeoutMs ?? scope.engine.limits.toolMs, outer, (stopper) =>
    work(Object.assign(contextOf(scope, data, stopper), extra)),
  );
}

async function askHooks(
  invocation: Invocation,
  input: unknown,
  ask: (hook: Hook, call: HookCall) => unknown,
): Promise<Stopped | undefined> {
  const { scope, tool, stage } = invocation;
  const touches = () => touchedBy(invocation, input);
  for (const hook of scope.engine.hooks) {
    try {
      const about = { agent: scope.agent.name, tool: tool.name, stage, input, touches };
      const verdict = await timed(invocation, about, (call) => ask(hook, call));
      if (verdict instanceof Refusal) return refused(verdict);
    } catch (error) {
      report(scope, `hook on ${tool.name}`, error);
      return refused({ code: "hook_failed", message: phrasesOf(scope).notAllowed });
    }
  }
  return undefined;
}

async function touchedBy(invocation: Invocation, input: unknown): Promise<readonly Touched[]> {
  const { tool } = invocation;
  const handlers = HANDLERS in tool ? tool[HANDLERS] : undefined;
  return (await timed(invocation, {}, (context) => handlers?.touches?.(input, context))) ?? [];
}
