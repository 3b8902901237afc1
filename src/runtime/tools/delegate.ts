import type { Effect, Events, Found, GateCheck, Outcome } from "../journal/events.ts";
import { effectsOf } from "../journal/queries.ts";
import { type Json, toJson } from "../json.ts";
import { type Ending, type Goal, runAgent } from "../loop.ts";
import { type Scope, scopeFor } from "../scope.ts";
import { type Agent, withTool } from "./agent.ts";
import { tryGates } from "./checks.ts";
import type { Schema } from "./input.ts";
import { answerIn, answerTool, parsedAnswer } from "./output.ts";
import type { AgentTool } from "./tool.ts";

/** What a sub-agent did, read from the journal. Only `answer` and `output` are the model's own. */
export interface Work<Output = unknown> {
  ended: Ending["ended"] | "gate_shut";
  /** It has passed the reply check. */
  answer: string | undefined;
  /** The answer in the shape that was asked for. Nothing but that shape has been checked. */
  output?: Output;
  findings: Found[];
  effects: Effect[];
  /** How each of its calls ended, in order. */
  outcomes: { tool: string; outcome: Outcome }[];
}

export interface TaskOptions<Output = unknown> extends Partial<Pick<Goal, "until" | "mustCall">> {
  /** Makes the agent answer with an object of this shape, in place of words. It then works until it has. */
  output?: Schema<unknown, Output>;
}

/** Runs an agent on a task, with its own tools and an empty history. By default it stops once it has acted. */
export async function delegate(parent: Scope, agent: Agent, task: Json, options: TaskOptions = {}): Promise<Work> {
  const { journal, engine } = parent;
  const scope = scopeFor(parent, agent, engine.newId("sub"));
  const gates: GateCheck[] = [];
  const shut = tryGates(scope, agent.requires, task, gates);
  journal.add({ type: "delegated", thread: scope.thread, parent: parent.thread, agent: agent.name, task, gates });
  if (shut) return { ...workIn(journal.events, scope.thread), ended: "gate_shut", answer: undefined };
  if (options.output) return workForOutput(scope, options.output, options.until);

  const until = options.until ?? (() => hasActed(workIn(journal.events, scope.thread)));
  const ending = await runAgent(scope, { mustCall: options.mustCall, until });
  return {
    ...workIn(journal.events, scope.thread),
    ended: ending.ended,
    answer: ending.ended === "answered" ? ending.text : undefined,
  };
}

async function workForOutput(scope: Scope, schema: Schema, until?: () => boolean): Promise<Work> {
  const { journal, thread, agent } = scope;
  const tool = answerTool(schema);
  const isOver = () => answerIn(journal.events, thread) !== undefined || until?.() === true;
  const { ended } = await runAgent({ ...scope, agent: withTool(agent, tool) }, { until: isOver, takesNoWords: true });
  const answer = answerIn(journal.events, thread);
  const work = { ...workIn(journal.events, thread), answer: undefined };
  return answer ? { ...work, ended: "answered", output: await parsedAnswer(tool, answer.args) } : { ...work, ended };
}

type WorkSoFar = Omit<Work, "ended" | "answer">;

function hasActed({ outcomes }: WorkSoFar): boolean {
  return outcomes.some(({ outcome }) => ["done", "awaiting_approval", "unknown"].includes(outcome.status));
}

function workIn(events: Events, thread: string): WorkSoFar {
  const calls = events.filter((event) => event.type === "called").filter((event) => event.thread === thread);
  const done = new Set(calls.map(({ outcome }) => outcome.status === "done" && outcome.effect.id));
  return {
    findings: calls.flatMap((call) => call.found ?? []),
    effects: effectsOf(events).filter((effect) => done.has(effect.id)),
    outcomes: calls.map(({ tool, outcome }) => ({ tool, outcome })),
  };
}

/** Returns what the calling model is told. */
export async function runAgentTool(scope: Scope, tool: AgentTool, input: unknown): Promise<Json> {
  const { ended, answer, output, findings, effects } = await delegate(scope, tool.agent, toJson(input), {
    output: tool.output,
  });
  return toJson({ ended, answer: answer ?? null, output, findings, receipts: effects.map((effect) => effect.receipt) });
}
