import { hasCode } from "../errors.ts";
import type { Outcome } from "../journal/events.ts";
import type { Scope } from "../scope.ts";
import { broken } from "../tools/checks.ts";
import { describeTool } from "../tools/define.ts";
import { ownSchema } from "../tools/own-schema.ts";
import type { PlanTool } from "../tools/tool.ts";
import type { Plan } from "./plan.ts";
import { reportForModel } from "./progress.ts";
import { runPlan } from "./run.ts";

const MAX_STEPS = 50;

/** Lets a model send a plan in one call. */
export function planTool(): PlanTool {
  const text = { type: "string" };
  const step = {
    type: "object",
    properties: {
      id: text,
      tool: text,
      args: { type: "object" },
      after: { type: "array", items: text },
      each: { type: "object" },
      when: { type: "object" },
      unless: { type: "object" },
    },
    required: ["id", "tool"],
  };
  const input = ownSchema(
    { type: "object", properties: { steps: { type: "array", items: step, maxItems: MAX_STEPS } }, required: ["steps"] },
    ({ steps }) =>
      Array.isArray(steps) && steps.length <= MAX_STEPS ? { steps } : `steps must be a list of at most ${MAX_STEPS}`,
  );
  const description =
    'Run several tool calls at once. In args, {"$ref":"ID.field.0"} stands for that part of the result of step ID. ' +
    'With each, a reference to a list, a step runs for every item, which is {"$ref":"$item"}. ' +
    "With when or unless, a reference, it runs only if that value is or is not set.";
  return { ...describeTool({ name: "run_plan", description, input, guests: true }), kind: "plan" };
}

export async function runRequestedPlan(scope: Scope, plan: unknown): Promise<Outcome> {
  try {
    // `runPlan` checks its shape.
    return { status: "ok", output: reportForModel(await runPlan(scope, plan as Plan)) };
  } catch (error) {
    if (hasCode(error, "bad_plan")) return broken(error.code, error.message);
    throw error;
  }
}
