// A journal as a timeline that people can read.

import { type Prices, priceOf } from "../models/prices.ts";
import type { JournalEvent, Outcome } from "../runtime/index.ts";
import { roundUsd } from "./cost/json.ts";
import { withFileNames } from "./message-text.ts";

/** Each thing that can happen: its kind, and its label, in which `%` stands for the step's `name`. */
const STEPS = {
  opened: ["note", "opened"],
  signed_in: ["note", "customer bound"],
  message: ["message", "customer"],
  said: ["message", "% says"],
  delegated: ["note", "task"],
  replied: ["model", "%"],
  model_failed: ["model", "%"],
  corrected: ["gate", "reply check: %"],
  unchecked: ["gate", "reply check: incomplete"],
  trimmed: ["note", "history trimmed"],
  noted: ["note", "note to the model"],
  planned: ["plan", "plan"],
  skipped: ["plan", "skipped %"],
  plan_ended: ["plan", "plan ended"],
  gate_open: ["gate", "gate open"],
  gate_shut: ["gate", "gate shut"],
  called: ["tool", "%"],
  proposed: ["proposal", "proposed %"],
  granted: ["proposal", "granted by %"],
  held: ["proposal", "waits for staff"],
  closed: ["proposal", "proposal %"],
  started: ["effect", "sent outside"],
  unknown: ["effect", "outcome unknown"],
  committed: ["effect", "committed %"],
  handed_off: ["handoff", "handed to staff"],
  taken_over: ["handoff", "taken over by %"],
  handed_back: ["handoff", "handed back by %"],
  resumed: ["handoff", "customer went back to the assistant"],
} as const;

export interface TraceStep {
  at: number;
  kind: (typeof STEPS)[keyof typeof STEPS][0];
  /** With `name`, what `label` says, for those who word it in another language. */
  step: keyof typeof STEPS;
  name?: string;
  label: string;
  detail: string;
  /** Whether it is a refusal, a shut gate or a failure. */
  stopped: boolean;
  /** The sub-agent that it belongs to. */
  agent?: string;
  /** The step of a plan that it carries out. */
  plan_step?: string;
  ms?: number;
  /** Whether a read was answered from the cache. */
  cached?: boolean;
  /** `cached` is the part of `input` that the provider read from its cache. */
  tokens?: { input: number; output: number; cached: number };
  /** Of a model call, in US dollars. Null if the price is unknown. */
  usd?: number | null;
}

type Step = Pick<TraceStep, "step"> & Partial<Omit<TraceStep, "at" | "kind" | "label" | "agent">>;
type EventOf<Type> = Extract<JournalEvent, { type: Type }>;

export async function traceOf(events: readonly JournalEvent[], prices: Prices): Promise<TraceStep[]> {
  const subAgents = new Map(events.filter((it) => it.type === "delegated").map((it) => [it.thread, it.agent]));
  const trace: TraceStep[] = [];
  for (const event of causesFirst(events)) {
    const agent =
      "thread" in event && event.thread !== "main" ? (subAgents.get(event.thread) ?? event.thread) : undefined;
    for (const step of event.type === "replied" ? [await modelStep(event, prices)] : stepsOf(event, events)) {
      const [kind, wording] = STEPS[step.step];
      const label = wording.replace("%", () => step.name ?? "");
      trace.push({ at: event.at, kind, label, stopped: false, agent, ...step, detail: step.detail ?? "" });
    }
  }
  return trace;
}

/** A call is journalled when it ends. It is shown, with its gates, ahead of the proposal or the plan that it started. */
function causesFirst(events: readonly JournalEvent[]): JournalEvent[] {
  const ordered: JournalEvent[] = [];
  let unclaimed: EventOf<"proposed" | "planned">[] = [];
  for (const event of events) {
    if (event.type === "proposed" || event.type === "planned") unclaimed.push(event);
    if (event.type === "message" || event.type === "turn_ended") unclaimed = [];
    const started = event.type === "called" && unclaimed.find((it) => isStartedBy(event, it));
    if (started) {
      unclaimed = unclaimed.filter((it) => it !== started);
      ordered.splice(ordered.lastIndexOf(started), 0, { ...event, at: started.at });
    } else ordered.push(event);
  }
  return ordered;
}

function isStartedBy({ agent, tool, args }: EventOf<"called">, event: EventOf<"proposed" | "planned">): boolean {
  if (event.type === "planned") return event.agent === agent && tool === "run_plan";
  const { proposal } = event;
  return proposal.agent === agent && proposal.tool === tool && JSON.stringify(proposal.args) === JSON.stringify(args);
}

async function modelStep(event: EventOf<"replied">, prices: Prices): Promise<Step> {
  const { model, usage, ms } = event;
  const tokens = { input: usage.input, output: usage.output, cached: usage.cacheRead };
  const usd = roundUsd(await priceOf({ model, calls: 1, ...usage }, prices));
  return { step: "replied", name: model, detail: describeReply(event), ms, tokens, usd };
}

function stepsOf(event: JournalEvent, events: readonly JournalEvent[]): Step[] {
  switch (event.type) {
    case "opened":
      return [{ step: "opened", detail: event.agent ? (event.user ?? "") : JSON.stringify(event.request) }];
    case "signed_in":
      return [{ step: "signed_in", detail: event.user }];
    case "message":
      return [{ step: "message", detail: withFileNames(event) }];
    case "said":
      return [
        ...(event.unchecked ? [{ step: "unchecked" as const, detail: event.unchecked }] : []),
        { step: "said", name: event.name ?? event.by, detail: withFileNames(event) },
      ];
    case "delegated":
      return [...gateSteps(event), { step: "delegated", detail: JSON.stringify(event.task) }];
    case "model_failed":
      return [{ step: "model_failed", name: event.model, detail: `failed: ${event.reason}`, stopped: true }];
    case "corrected":
      return [{ step: "corrected", name: event.flaw, detail: event.text, stopped: true }];
    case "trimmed":
      return [{ step: "trimmed" }];
    case "noted":
      return [{ step: "noted", detail: event.text }];
    case "planned":
      return [{ step: "planned", detail: event.steps.map(({ id, tool }) => `${id}: ${tool}`).join(", ") }];
    case "plan_ended":
      return [...skippedSteps(event.plan, events), { step: "plan_ended" }];
    case "called": {
      const detail = `${JSON.stringify(event.args)} → ${describeOutcome(event.outcome)}`;
      const stopped = "code" in event.outcome;
      const { tool: name, ms, cached, step } = event;
      return [...gateSteps(event), { step: "called", name, detail, ms, stopped, cached, plan_step: step?.id }];
    }
    case "proposed":
      return [{ step: "proposed", name: event.proposal.tool, detail: JSON.stringify(event.proposal.terms) }];
    case "granted":
      return [{ step: "granted", name: event.grant.by, detail: describeGrant(event) }];
    case "held":
      return [{ step: "held", detail: `${event.approval.reason} (${event.proposal})` }];
    case "closed":
      return [{ step: "closed", name: event.why, detail: event.staff, stopped: true }];
    case "started":
      return [{ step: "started", detail: event.proposal }];
    case "unknown":
      return [{ step: "unknown", detail: event.proposal, stopped: true }];
    case "committed":
      return [
        { step: "committed", name: event.effect.tool, detail: event.staff ?? JSON.stringify(event.effect.output) },
      ];
    case "handed_off":
      return [{ step: event.staff ? "taken_over" : "handed_off", name: event.staff }];
    case "handed_back":
      return [{ step: "handed_back", name: event.staff }];
    case "resumed":
      return [{ step: "resumed" }];
    default:
      return [];
  }
}

function gateSteps({ gates = [] }: EventOf<"called" | "delegated">): Step[] {
  return gates.map(({ finding, subject, open }) => {
    return {
      step: open ? "gate_open" : "gate_shut",
      detail: `${finding} about ${subject ?? "nobody"}`,
      stopped: !open,
    };
  });
}

/** A skipped step leaves no event: it is one that its plan ended without calling. */
function skippedSteps(plan: string, events: readonly JournalEvent[]): Step[] {
  const called = new Set(events.map((it) => it.type === "called" && it.step?.plan === plan && it.step.id));
  return events
    .flatMap((it) => (it.type === "planned" && it.plan === plan ? it.steps : []))
    .filter(({ id }) => !called.has(id))
    .map(({ id, tool }) => ({ step: "skipped", name: tool, plan_step: id, stopped: true }));
}

function describeReply({ parts, stop }: EventOf<"replied">): string {
  const said = parts.flatMap((part) =>
    part.type === "call" ? `calls ${part.tool}` : part.type === "text" ? JSON.stringify(part.text) : [],
  );
  return [...said, ...(stop === "finished" ? [] : [`(${stop})`])].join(", ");
}

function describeOutcome(outcome: Outcome): string {
  if (outcome.status === "ok") return JSON.stringify(outcome.output);
  return "code" in outcome ? `${outcome.status}: ${outcome.code}` : outcome.status;
}

function describeGrant({ grant }: EventOf<"granted">): string {
  if (grant.by === "operator") return JSON.stringify(grant.scope);
  return grant.by === "staff" ? grant.name : "";
}
