// Runs a plan through the door. Each step starts as soon as its own inputs are ready.
import { hasCode } from "../errors.ts";
import type { EventOf, Outcome } from "../journal/events.ts";
import { unansweredProposal } from "../journal/queries.ts";
import { folded } from "../journal/readings.ts";
import { shorten } from "../model/history.ts";
import { type Scope, type Session, scopeEvenIfRemoved } from "../scope.ts";
import { hasAskedUser } from "../tools/batch.ts";
import { broken } from "../tools/checks.ts";
import { callTool, recordCall } from "../tools/door.ts";
import { checkPlan } from "./graph.ts";
import { type Plan, resolve, resolveLoosely } from "./plan.ts";
import { type PlanReport, reportForModel, type StepState, stateAfter, stepsTried } from "./progress.ts";
import { outputIn, Schedule, type StepCall } from "./schedule.ts";

const PASSING = new Set(["timeout", "unavailable"]);
const FIRST_PAUSE_MS = 200;
/** The user has moved on, so the plan's other actions must not come up later. */
const ABANDONED = new Set(["replaced", "expired", "handed_off"]);

export async function runPlan<Output>(scope: Scope, given: Plan<Output>): Promise<PlanReport & { output: Output }> {
  const { journal, engine, agent } = scope;
  const { steps } = await checkPlan(given, agent);
  const planned = { type: "planned" as const, plan: engine.newId("plan"), agent: agent.name, steps };
  const start = journal.events.length;
  journal.add(planned);
  const report = await advance(scope, planned, () => hasAskedUser(scope, start));
  const output =
    given.output === undefined ? undefined : resolveLoosely(given.output, (id) => outputIn(report.steps[id]));
  // The plan's type was worked out from those of its tools.
  return { ...report, output: output as Output };
}

const unendedPlans = folded<EventOf<"planned">[]>(
  () => [],
  (plans, event) => {
    if (event.type === "planned") return [...plans, event];
    return event.type === "plan_ended" ? plans.filter(({ plan }) => plan !== event.plan) : plans;
  },
);

/** Takes up the plans that paused for the user or for staff. Returns how the actions that it tried ended. */
export async function resumePlans(session: Session): Promise<Outcome[]> {
  const { events } = session.journal;
  const start = events.length;
  for (const planned of unendedPlans(events)) {
    const report = await advance(
      scopeEvenIfRemoved(session, planned.agent),
      planned,
      () => unansweredProposal(events) !== undefined,
    );
    if (report.status === "paused") continue;
    // The model was only told that it had paused.
    const text = shorten(JSON.stringify(reportForModel(report)), session.engine.limits.resultChars);
    session.journal.add({ type: "noted", text: `The plan ended: ${text}` });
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
  const tried = stepsTried(journal.events, plan);
  const abandoned = [...tried.values()].some((state) => state.status === "failed" && ABANDONED.has(state.code));
  const mustStop = () => abandoned || scope.signal?.aborted || engine.clock.now() - spent.since >= engine.limits.turnMs;
  const ready = { reads: new Set<StepCall>(), others: new Set<StepCall>() };
  const running = { reads: new Set<Promise<void>>(), others: new Set<Promise<void>>() };
  const schedule = new Schedule(planned, {
    tried,
    maxItems: engine.limits.planItems,
    onReady: (call) => ready[agent.tools.get(call.node.step.tool)?.kind === "read" ? "reads" : "others"].add(call),
    onChange: (step, { status }) => scope.onProgress?.({ type: "step", plan, step, status }),
  });

  function startNext(kind: "reads" | "others"): boolean {
    const [call] = ready[kind];
    if (!call) return false;
    ready[kind].delete(call);
    const work = runCall(scope, plan, call, (state) => schedule.update(call, state)).then(() => {
      running[kind].delete(work);
    });
    running[kind].add(work);
    return true;
  }

  for (;;) {
    const hasRoom = () => !mustStop() && running.reads.size + running.others.size < engine.limits.planConcurrency;
    // Actions go one at a time, and none is proposed over a recap that waits.
    if (hasRoom() && running.others.size === 0 && ready.others.size > 0 && !isUserAsked()) startNext("others");
    while (hasRoom() && startNext("reads"));
    if (running.reads.size + running.others.size === 0) break;
    await Promise.race([...running.reads, ...running.others]);
  }

  const isComplete = schedule.isOver && !schedule.hasFailed;
  if (!schedule.isOver && !mustStop()) {
    schedule.pause();
    return { status: "paused", steps: Object.fromEntries(schedule.states) };
  }
  schedule.skipTheRest();
  journal.add({ type: "plan_ended", plan });
  return { status: isComplete ? "completed" : "failed", steps: Object.fromEntries(schedule.states) };
}

/** Only a read is tried again, and only after an error that may pass. */
async function runCall(
  scope: Scope,
  plan: string,
  { id, node, outputOf }: StepCall,
  update: (state: StepState) => void,
): Promise<void> {
  const { engine, agent } = scope;
  const { tool, args = {} } = node.step;
  const call = { id: `${plan}.${id}`, tool, args, step: { plan, id } };
  update({ status: "running" });
  try {
    call.args = resolve(args, outputOf);
  } catch (error) {
    if (!hasCode(error, "bad_reference")) throw error;
    const outcome = broken(error.code, error.message);
    recordCall(scope, call, { outcome });
    return update(stateAfter(outcome));
  }

  const retries = agent.tools.get(tool)?.kind === "read" ? engine.limits.planRetries : 0;
  for (let attempt = 0; ; attempt++) {
    const outcome = await callTool(scope, call);
    if (outcome.status !== "error" || !PASSING.has(outcome.code) || attempt === retries)
      return update(stateAfter(outcome));
    update({ status: "retrying" });
    await engine.clock.sleep(FIRST_PAUSE_MS * 2 ** attempt, scope.signal);
  }
}
