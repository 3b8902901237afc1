// How far a plan has come, read from the journal. That is why resuming one repeats nothing.
import type { Events, Outcome } from "../journal/events.ts";
import { type ProposalEvent, standingOf } from "../journal/queries.ts";
import type { Json } from "../json.ts";

/** `waiting` is an action that waits for the user or for staff. */
export type StepState =
  | { status: "pending" | "running" | "retrying" | "waiting" | "skipped" }
  | { status: "completed"; output: Json }
  | { status: "failed"; code: string; message?: string };

export type PlanReport = {
  /** `failed` when any step did, though the others ran. */
  status: "completed" | "failed" | "paused";
  steps: Record<string, StepState>;
};

export function stateAfter(outcome: Outcome): StepState {
  if (outcome.status === "ok") return { status: "completed", output: outcome.output };
  if (outcome.status === "done") return { status: "completed", output: outcome.effect.output };
  if ("code" in outcome) return { status: "failed", code: outcome.code, message: outcome.message };
  const isWaiting = outcome.status === "awaiting_confirmation" || outcome.status === "awaiting_approval";
  return isWaiting ? { status: "waiting" } : { status: "failed", code: outcome.status };
}

/** The steps that have been tried. An action's state is its proposal's, which is stored with its effect. */
export function stepsTried(events: Events, plan: string): Map<string, StepState> {
  const states = new Map<string, StepState>();
  for (const event of events) {
    if (event.type === "called" && event.step?.plan === plan && !("proposal" in event.outcome)) {
      states.set(event.step.id, stateAfter(event.outcome));
    } else if (event.type === "proposed" && event.proposal.step?.plan === plan) {
      states.set(event.proposal.step.id, stateAt(standingOf(events, event.proposal.id) ?? event));
    }
  }
  return states;
}

function stateAt(standing: ProposalEvent): StepState {
  if (standing.type === "committed") return { status: "completed", output: standing.effect.output };
  if (standing.type === "proposed" || standing.type === "held") return { status: "waiting" };
  return { status: "failed", code: standing.type === "closed" ? standing.why : "unknown" };
}

/** What a model is told of a plan. An item that completed is left out, since its step's output has it. */
export function reportForModel({ status, steps }: PlanReport): PlanReport {
  const isCompleted = (id: string) => steps[id]?.status === "completed";
  function isRepeated(id: string): boolean {
    const [step = "", position] = id.split(".");
    return position !== undefined && isCompleted(id) && isCompleted(step);
  }
  return { status, steps: Object.fromEntries(Object.entries(steps).filter(([id]) => !isRepeated(id))) };
}
