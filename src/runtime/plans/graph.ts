import { isDeeperThan, isRecord } from "../json.ts";
import type { Agent } from "../tools/agent.ts";
import { parseStrictly } from "../tools/input.ts";
import { isCondition, OPERATORS } from "./conditions.ts";
import { badPlan, ITEM, type Plan, type PlanStep, pathOf, referencesIn } from "./plan.ts";

const STEP_ID = /^[\w-]{1,64}$/;
const MAX_STEPS = 100_000;
const MAX_DEPTH = 16;
const MAX_NAMED = 10;

export interface Node {
  step: PlanStep;
  /** How many of the steps that it needs have not completed. */
  waitingFor: number;
  dependants: Node[];
}

export function graphOf({ steps }: Plan): Node[] {
  const nodes = new Map(steps.map((step): [string, Node] => [step.id, { step, waitingFor: 0, dependants: [] }]));
  for (const node of nodes.values()) {
    for (const id of neededBy(node.step)) {
      const needed = nodes.get(id);
      if (!needed) throw badPlan(`step ${node.step.id} needs ${id}, which is not in the plan`);
      needed.dependants.push(node);
      node.waitingFor++;
    }
  }
  return [...nodes.values()];
}

/** `$item` is no step. Outside a step with `each` it is kept, so that the plan is refused for it. */
function neededBy({ after = [], args, each, when, unless }: PlanStep): Set<string> {
  const inCall = referencesIn([args, when, unless]).filter((id) => id !== ITEM || each === undefined);
  return new Set([...after, ...referencesIn(each), ...inCall]);
}

/** Refuses a plan that could not run to its end, before any of it does. It may have come as JSON from anywhere. */
export async function checkPlan(plan: unknown, agent: Agent): Promise<Plan> {
  if (!isRecord(plan) || !Array.isArray(plan.steps)) throw badPlan("it needs a list of steps");
  if (plan.steps.length > MAX_STEPS) throw badPlan(`it may have at most ${MAX_STEPS} steps`);
  if (isDeeperThan(plan.output, MAX_DEPTH)) throw badPlan(`its output may have at most ${MAX_DEPTH} levels`);
  const steps: PlanStep[] = [];
  const ids = new Set<string>();
  for (const [index, step] of plan.steps.entries()) {
    if (!isStep(step))
      throw badPlan(
        `step ${index + 1} must be { id, tool, args?, after?, each?, when?, unless? }, its id of letters, digits, _ or -`,
      );
    checkClauses(step);
    if (ids.has(step.id)) throw badPlan(`two steps are named ${step.id}`);
    const tool = agent.tools.get(step.tool);
    if (!tool || tool.kind === "plan")
      throw badPlan(`step ${step.id} calls ${step.tool}, which is not a tool that it can use`);
    // Arguments with references are checked by the door, once those are replaced.
    const parsed = referencesIn(step.args).length === 0 ? await parseStrictly(tool, step.args ?? {}) : undefined;
    if (parsed && "problem" in parsed) throw badPlan(`step ${step.id}: ${parsed.problem}`);
    ids.add(step.id);
    steps.push(step);
  }
  refuseCycles(graphOf({ steps }));
  const stray = referencesIn(plan.output).find((id) => !ids.has(id));
  if (stray !== undefined) throw badPlan(`its output needs ${stray}, which is not in the plan`);
  return { steps };
}

function isStep(step: unknown): step is PlanStep {
  if (!isRecord(step)) return false;
  const { id, tool, args = {}, after = [], each, skipFailed = false, when, unless, ...unknown } = step;
  const isNamed = typeof id === "string" && STEP_ID.test(id) && typeof tool === "string";
  const isOrdered = Array.isArray(after) && after.every((it) => typeof it === "string");
  const isShallow = [args, each, when, unless].every((part) => !isDeeperThan(part, MAX_DEPTH));
  const isWellTyped = isRecord(args) && typeof skipFailed === "boolean";
  return isNamed && isOrdered && isShallow && isWellTyped && Object.keys(unknown).length === 0;
}

function checkClauses({ id, each = [], when = true, unless = false }: PlanStep): void {
  if (!Array.isArray(each) && !pathOf(each)) throw badPlan(`step ${id}: each must be a list, or a reference to one`);
  if (!isCondition(when) || !isCondition(unless))
    throw badPlan(
      `step ${id}: a condition must be a reference, or [left, operator, right] with one of ${OPERATORS.join(" ")}`,
    );
}

function refuseCycles(nodes: Node[]): void {
  const free = nodes.filter((node) => node.waitingFor === 0);
  for (const node of free) {
    for (const dependant of node.dependants) if (--dependant.waitingFor === 0) free.push(dependant);
  }
  const stuck = nodes.filter((node) => node.waitingFor > 0).map((node) => node.step.id);
  if (stuck.length > 0) throw badPlan(`a cycle holds up the steps ${stuck.slice(0, MAX_NAMED).join(", ")}`);
}
