// The operations of one turn, read from its events.
import { type Attributes, type Context, context } from "@opentelemetry/api";
import type { JournalEvent } from "../runtime/index.ts";
import type { Operation, Recorder } from "./recorder.ts";

export interface TurnRecord {
  conversation: string;
  /** None for a coordinator's run. */
  agent?: string;
  start: number;
  events: JournalEvent[];
  error?: string;
}

type EventOf<Type> = Extract<JournalEvent, { type: Type }>;

/** A turn is reported only if it has one of these events. Signing in, or a hand-back by staff, has none. */
const WORK = new Set(["message", "replied", "called", "committed", "turn_ended"]);
/** With these outcomes, the call's tool may not exist. */
const UNCHECKED = new Set(["unknown_tool", "too_many_calls", "not_started"]);
/** The conventions' names, where they are not the AI SDK's. */
const PROVIDERS: Record<string, string> = { google: "gcp.gemini", "amazon-bedrock": "aws.bedrock" };

export function reportTurn(turn: TurnRecord, recorder: Recorder): void {
  const { conversation, agent, start, events, error } = turn;
  if (!events.some(({ type }) => WORK.has(type))) return;
  const record = (operation: Operation, parent: Context) =>
    recorder.record(
      { ...operation, details: { ...operation.details, "gen_ai.conversation.id": conversation } },
      parent,
    );

  const whole = { start, end: Date.now(), error };
  const root = record(
    agent ? { ...agentRun(agent), ...whole } : { name: "invoke_workflow", target: undefined, labels: {}, ...whole },
    context.active(),
  );
  const subAgents = new Map<string, Context>();
  for (const [index, event] of events.entries()) {
    const parent = subAgents.get(event.type === "delegated" ? event.parent : threadOf(event)) ?? root;
    const since = events[index - 1]?.at ?? start;
    if (event.type === "delegated") {
      const { at: end } = events.findLast((it) => threadOf(it) === event.thread) ?? event;
      subAgents.set(event.thread, record({ ...agentRun(event.agent), start: event.at, end }, parent));
    }
    if (event.type === "replied") record(reply(event), parent);
    if (event.type === "model_failed")
      record({ ...modelCall(event.model), start: since, end: event.at, error: event.reason }, parent);
    if (event.type === "called") record(toolCall(event), parent);
    // An action that needed no consent commits during its call, whose span already covers it.
    if (event.type === "committed" && !events.some((it) => isCallOf(it, event)))
      record({ ...tool(event.effect.tool, { "guichet.outcome": "done" }), start, end: event.at }, parent);
  }
}

function threadOf(event: JournalEvent): string {
  return "thread" in event ? event.thread : "";
}

function isCallOf(event: JournalEvent, { effect }: EventOf<"committed">): boolean {
  return event.type === "called" && event.outcome.status === "done" && event.outcome.effect.id === effect.id;
}

function agentRun(agent: string) {
  return { name: "invoke_agent", target: agent, labels: { "gen_ai.agent.name": agent } } as const;
}

/** `fullName` is `PROVIDER:NAME`. */
function modelCall(fullName: string) {
  const [provider = "", model] = fullName.split(/:(.*)/);
  const labels = { "gen_ai.provider.name": PROVIDERS[provider] ?? provider, "gen_ai.request.model": model };
  return { name: "chat", target: model, labels } as const;
}

function reply({ model, at, ms, usage, stop }: EventOf<"replied">): Operation {
  const call = { ...modelCall(model), start: at - ms, end: at };
  const finish = { "gen_ai.response.finish_reasons": [stop] };
  // The conventions want a provider's own counts, or none.
  if (usage.estimated) return { ...call, details: finish };
  const details = {
    ...finish,
    "gen_ai.usage.input_tokens": usage.input,
    "gen_ai.usage.output_tokens": usage.output,
    "gen_ai.usage.cache_read.input_tokens": usage.cacheRead,
    "gen_ai.usage.cache_creation.input_tokens": usage.cacheWrite,
  };
  return { ...call, details, tokens: { input: usage.input, output: usage.output } };
}

function tool(name: string, labels: Attributes) {
  return { name: "execute_tool", target: name, labels: { "gen_ai.tool.name": name, ...labels } } as const;
}

function toolCall({ tool: name, call, args, outcome, at, ms }: EventOf<"called">): Operation {
  const code = "code" in outcome ? outcome.code : undefined;
  // Until the tool is found, its name is only something that the model wrote. Arguments that are no JSON are recorded as none.
  const isUnread = code === "invalid_arguments" && Object.keys(Object(args)).length === 0;
  const isReal = !isUnread && !UNCHECKED.has(code ?? outcome.status);
  return {
    ...tool(isReal ? name : "_OTHER", { "guichet.outcome": outcome.status }),
    start: at - ms,
    end: at,
    error: outcome.status === "error" ? code : undefined,
    details: { "gen_ai.tool.call.id": call, "guichet.refusal": outcome.status === "refused" ? code : undefined },
  };
}
