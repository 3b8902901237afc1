// Which of a plan's calls may start, given how the others have ended. It runs nothing.
import { GuichetError } from "../errors.ts";
import type { Json } from "../json.ts";
import { isDue } from "./conditions.ts";
import { graphOf, type Node } from "./graph.ts";
import { ITEM, type OutputOf, type Plan, type PlanStep, resolve } from "./plan.ts";
import type { StepState } from "./progress.ts";

/** A step's call, or with `each`, one of its calls. */
export interface StepCall {
  /** The step's id. For an item, its position follows, as in `remind.2`. */
  id: string;
  node: Node;
  outputOf: OutputOf;
}

interface Options {
  /** What the journal says of the calls that were made before a pause. */
  tried: ReadonlyMap<string, StepState>;
  /** In one list. A limit on their sum would depend on the order in which lists start, which a pause changes. */
  maxItems: number;
  onReady(call: StepCall): void;
  onChange(id: string, state: StepState): void;
}

export class Schedule {
  readonly states: Map<string, StepState>;
  readonly #nodes: Node[];
  readonly #options: Options;
  /** The steps with `each` that have started. */
  readonly #lists = new Map<Node, { calls: StepCall[]; left: number }>();
  /** The steps whose needs are met. They wait in a set, since a long chain would overflow the stack. */
  readonly #freed = new Set<Node>();

  constructor(plan: Plan, options: Options) {
    this.states = new Map(options.tried);
    this.#nodes = graphOf(plan);
    this.#options = options;
    for (const { step } of this.#nodes) if (!this.states.has(step.id)) this.#set(step.id, { status: "pending" });
    for (const node of this.#nodes) if (node.waitingFor === 0) this.#freed.add(node);
    this.#startFreed();
  }

  /** Records a call's new state, and passes on what follows from it. */
  update(call: StepCall, state: StepState): void {
    this.#set(call.id, state);
    this.#passOn(call, state);
    this.#startFreed();
  }

  get isOver(): boolean {
    return this.#nodes.every(({ step }) => hasEnded(this.states.get(step.id)));
  }

  get hasFailed(): boolean {
    return this.#nodes.some(({ step }) => this.states.get(step.id)?.status === "failed");
  }

  /** Call it once nothing is running. A list that is not over is then waiting for one of its actions. */
  pause(): void {
    for (const [{ step }, { left }] of this.#lists) if (left > 0) this.#set(step.id, { status: "waiting" });
  }

  skipTheRest(): void {
    for (const [{ step }, { left }] of this.#lists)
      if (left > 0) this.#set(step.id, { status: "failed", code: "unfinished" });
    for (const [id, { status }] of this.states) if (status === "pending") this.#set(id, { status: "skipped" });
  }

  #startFreed(): void {
    for (const node of this.#freed) {
      this.#freed.delete(node);
      try {
        this.#start(node);
      } catch (error) {
        if (!(error instanceof GuichetError)) throw error;
        this.#end(node, { status: "failed", code: error.code, message: error.message });
      }
    }
  }

  #start(node: Node): void {
    const { step } = node;
    const outputOf: OutputOf = (id) => outputIn(this.states.get(id));
    if (step.each === undefined) {
      if (isDue(step, outputOf)) this.#offer({ id: step.id, node, outputOf });
      else this.#end(node, { status: "skipped" });
      return;
    }
    const calls = this.#itemsOf(step, resolve(step.each, outputOf))
      .map(
        (item, index): StepCall => ({
          id: `${step.id}.${index}`,
          node,
          outputOf: (id) => (id === ITEM ? item : outputOf(id)),
        }),
      )
      .filter((call) => isDue(step, call.outputOf));
    this.#lists.set(node, { calls, left: calls.length });
    if (calls.length === 0) this.#end(node, { status: "completed", output: [] });
    else this.#set(step.id, { status: "running" });
    for (const call of calls) this.#offer(call);
  }

  #itemsOf({ id }: PlanStep, list: Json): Json[] {
    const { maxItems } = this.#options;
    if (!Array.isArray(list))
      throw new GuichetError("bad_reference", `the value that ${id} should go through is not a list`);
    if (list.length > maxItems)
      throw new GuichetError("too_many_items", `${id} has ${list.length} items, and limits.planItems is ${maxItems}`);
    return list;
  }

  #offer(call: StepCall): void {
    const earlier = this.#options.tried.get(call.id);
    if (!this.states.has(call.id)) this.#set(call.id, { status: "pending" });
    if (earlier) this.#passOn(call, earlier);
    else this.#options.onReady(call);
  }

  #passOn({ node }: StepCall, state: StepState): void {
    if (!hasEnded(state)) return;
    const list = this.#lists.get(node);
    if (!list) {
      this.#tellDependants(node, state);
    } else if (--list.left === 0) {
      const ofItems = list.calls.map(({ id }) => this.states.get(id));
      this.#end(node, gathered(node.step, ofItems));
    }
  }

  #end(node: Node, state: StepState): void {
    this.#set(node.step.id, state);
    this.#tellDependants(node, state);
  }

  /** Frees a completed step's dependants, or skips all that hangs on one that failed or was skipped. */
  #tellDependants(node: Node, { status }: StepState): void {
    if (status === "completed") {
      for (const dependant of node.dependants) if (--dependant.waitingFor === 0) this.#freed.add(dependant);
      return;
    }
    const skipped = new Set(node.dependants);
    for (const { step, dependants } of skipped) {
      if (this.states.get(step.id)?.status !== "pending") continue;
      this.#set(step.id, { status: "skipped" });
      for (const dependant of dependants) skipped.add(dependant);
    }
  }

  #set(id: string, state: StepState): void {
    this.states.set(id, state);
    this.#options.onChange(id, state);
  }
}

export function outputIn(state: StepState | undefined): Json | undefined {
  return state?.status === "completed" ? state.output : undefined;
}

function hasEnded(state: StepState | undefined): boolean {
  return state?.status === "completed" || state?.status === "failed" || state?.status === "skipped";
}

/** How a step with `each` ends, once all its calls have. */
function gathered({ skipFailed }: PlanStep, states: (StepState | undefined)[]): StepState {
  // An action whose outcome is unknown may have taken effect, so it cannot just be left out.
  const failure = states.find((state) => state?.status === "failed" && (!skipFailed || state.code === "unknown"));
  return failure ?? { status: "completed", output: states.map(outputIn).filter((output) => output !== undefined) };
}
