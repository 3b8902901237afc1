// Runs a plan through the door. Each step starts as soon as its own inputs are ready.
import { hasCode } from "../errors.ts";
import type { EventOf, Outcome } from "../journal/events.ts";
import { unansweredProposal } from "../journal/queries.ts";
import { type Scope, type Session, scopeEvenIfRemoved } from "../scope.ts";
import { hasAskedUser } from "../tools/batch.ts";
import { broken } from "../tools/checks.ts";
import { callTool, recordCall } from "../tools/door.ts";
import { checkPlan, graphOf, type Node } from "./graph.ts";
import { type PlanStep, resolve } from "./plan.ts";
import { type PlanReport, type StepState, stateAfter, stepsTried } from "./progress.ts";

const PASSING = new Set(["timeout", "unavailable"]);
const FIRST_PAUSE_MS = 200;
/** The user has moved on, so the plan's other actions must not come up later. */
const ABANDONED = new Set(["replaced", "expired", "handed_off"]);

export async function runPlan(scope: Scope, given: unknown): Promise<PlanReport> {
  const { journal, engine, agent } = scope;
  const { steps } = await checkPlan(given, agent);
  const planned = { type: "planned" as const, plan: engine.newId("plan"), agent: agent.name, steps };
  const start = journal.events.length;
  journal.add(planned);
  return advance(scope, planned, () => hasAskedUser(scope, start));
}

/** Takes up the plans that paused for the user or for staff. Returns how the actions that it tried ended. */
export async function resumePlans(session: Session): Promise<Outcome[]> {
  const { events } = session.journal;
  const start = events.length;
  const ended = new Set(events.map((event) => event.type === "plan_ended" && event.plan));
  for (const planned of events.filter((event) => event.type === "planned").filter(({ plan }) => !ended.has(plan))) {
    const report = await advance(
      scopeEvenIfRemoved(session, planned.agent),
      planned,
      () => unansweredProposal(events) !== undefined,
    );
    // The model was only told that it had paused.
    if (report.status !== "paused")
      session.journal.add({ type: "noted", text: `The plan ended: ${JSON.stringify(report)}` });
  }
  const calls = events.slice(start).filter((event) => event.type === "called");
  const isAction = ({ agent, tool }: EventOf<"called">) =>
    session.engine.agents.get(agent)?.tools.get(tool)?.kind === "action";
  return calls.filter(isAction).map((call) => call.outcome);
}

async function advance(
  scope: Scope,
  planned: Omit<EventOf<"planned">, "at">,
  isUserAsked: () => boolean,
): Promise<PlanReport> {
  const { journal, engine, agent, spent } = scope;
  const { plan } = planned;
  const nodes = graphOf(planned);
  const states = stepsTried(journal.events, plan);
  const abandoned = [...states.values()].some((state) => state.status === "failed" && ABANDONED.has(state.code));
  const mustStop = () => abandoned || scope.signal?.aborted || engine.clock.now() - spent.since >= engine.limits.turnMs;
  const set = (id: string, state: StepState) => {
    states.set(id, state);
    scope.onProgress?.({ type: "step", plan, step: id, status: state.status });
  };
  const ready = { reads: new Set<Node>(), others: new Set<Node>() };
  const running = { reads: new Set<Promise<void>>(), others: new Set<Promise<void>>() };
  const enqueue = (node: Node) =>
    ready[agent.tools.get(node.step.tool)?.kind === "read" ? "reads" : "others"].add(node);

  /** Frees a completed step's dependants, or skips all that hangs on a failed one. */
  function passOn(node: Node): void {
    const status = states.get(node.step.id)?.status;
    const skipped = new Set(status === "failed" ? node.dependants : []);
    for (const { step, dependants } of skipped) {
      if (states.get(step.id)?.status !== "pending") continue;
      set(step.id, { status: "skipped" });
      for (const dependant of dependants) skipped.add(dependant);
    }
    for (const dependant of status === "completed" ? node.dependants : []) {
      if (--dependant.waitingFor === 0 && states.get(dependant.step.id)?.status === "pending") enqueue(dependant);
    }
  }

  function startNext(kind: "reads" | "others"): boolean {
    const [node] = ready[kind];
    if (!node) return false;
    ready[kind].delete(node);
    const work = runStep(scope, plan, node.step, states, set).then(() => {
      running[kind].delete(work);
      passOn(node);
    });
    running[kind].add(work);
    return true;
  }

  const untried = nodes.filter(({ step }) => !states.has(step.id));
  for (const { step } of untried) set(step.id, { status: "pending" });
  for (const node of untried) if (node.waitingFor === 0) enqueue(node);
  for (const node of nodes) passOn(node);

  for (;;) {
    const hasRoom = () => !mustStop() && running.reads.size + running.others.size < engine.limits.planConcurrency;
    // Actions go one at a time, and none is proposed over a recap that waits.
    if (hasRoom() && running.others.size === 0 && ready.others.size > 0 && !isUserAsked()) startNext("others");
    while (hasRoom() && startNext("reads"));
    if (running.reads.size + running.others.size === 0) break;
    await Promise.race([...running.reads, ...running.others]);
  }

  const left = nodes.filter(({ step }) => ["pending", "waiting"].includes(states.get(step.id)?.status ?? ""));
  if (left.length > 0 && !mustStop()) return { status: "paused", steps: Object.fromEntries(states) };
  for (const { step } of left) if (states.get(step.id)?.status === "pending") set(step.id, { status: "skipped" });
  journal.add({ type: "plan_ended", plan });
  const isComplete = [...states.values()].every((state) => state.status === "completed");
  return { status: isComplete ? "completed" : "failed", steps: Object.fromEntries(states) };
}

/** Only a read is tried again, and only after an error that may pass. */
async function runStep(
  scope: Scope,
  plan: string,
  { id, tool, args = {} }: PlanStep,
  states: ReadonlyMap<string, StepState>,
  set: (id: string, state: StepState) => void,
): Promise<void> {
  const { engine, agent } = scope;
  const call = { id: `${plan}.${id}`, tool, args, step: { plan, id } };
  const outputOf = (step: string) => {
    const state = states.get(step);
    return state?.status === "completed" ? state.output : undefined;
  };
  set(id, { status: "running" });
  try {
    call.args = resolve(args, outputOf);
  } catch (error) {
    if (!hasCode(error, "bad_reference")) throw error;
    const outcome = broken(error.code, error.message);
    recordCall(scope, call, { outcome });
    return set(id, stateAfter(outcome));
  }

  const retries = agent.tools.get(tool)?.kind === "read" ? engine.limits.planRetries : 0;
  for (let attempt = 0; ; attempt++) {
    const outcome = await callTool(scope, call);
    if (outcome.status !== "error" || !PASSING.has(outcome.code) || attempt === retries)
      return set(id, stateAfter(outcome));
    set(id, { status: "retrying" });
    await engine.clock.sleep(FIRST_PAUSE_MS * 2 ** attempt, scope.signal);
  }
}
