// Plays moves, and keeps count of exactly what was covered and what was broken.
import type { Tool } from "../../runtime/index.ts";
import type { Move } from "./moves.ts";
import { type StepSummary, summaryOf } from "./summary.ts";
import type { Played, World } from "./world.ts";

/** Counted each time that it happened, in whichever state. */
export interface ToolCoverage {
  kind: Tool["kind"];
  calls: number;
  /** Calls that got through: a result, a recap or an effect. */
  accepted: number;
  sentToStaff: number;
  commits: number;
  /** By code. Calls that the door found broken are among them. */
  refusals: Record<string, number>;
}

export type Progress = { phase: "search" | "walks"; steps: number; states: number };

export interface TallyOptions {
  /** Stops at the first broken rule, instead of looking for one story for each. */
  bail?: boolean;
  onProgress?(progress: Progress): void;
}

export class Tally {
  readonly states = new Set<string>();
  readonly tools = new Map<string, ToolCoverage>();
  readonly moves: Partial<Record<Move["do"], number>> = {};
  /** The first sequence that broke each rule. */
  readonly broken = new Map<string, readonly Move[]>();
  phase: Progress["phase"] = "search";
  steps = 0;
  /** The most actions that took effect in one sequence. */
  readonly inARow = { search: 0, walks: 0 };
  readonly #world: World;
  readonly #options: TallyOptions;

  constructor(world: World, options: TallyOptions) {
    this.#world = world;
    this.#options = options;
    this.states.add(world.state.key);
    for (const { name, kind } of world.tools)
      this.tools.set(name, { kind, calls: 0, accepted: 0, sentToStaff: 0, commits: 0, refusals: {} });
  }

  get hasBailed(): boolean {
    return this.#options.bail === true && this.broken.size > 0;
  }

  async play(move: Move): Promise<Played | undefined> {
    const played = await this.#world.play(move);
    if (played) this.count(summaryOf(played));
    return played;
  }

  count(step: StepSummary): void {
    for (const rule of step.brokenRules) if (!this.broken.has(rule)) this.broken.set(rule, step.moves);
    // The state after a probe depends on the order of its calls, so it is not counted.
    if (step.kind !== "probe") this.states.add(step.key);
    this.moves[step.kind] = (this.moves[step.kind] ?? 0) + 1;
    this.inARow[this.phase] = Math.max(this.inARow[this.phase], step.actions);
    this.#countTools(step);
    this.steps++;
    this.#options.onProgress?.({ phase: this.phase, steps: this.steps, states: this.states.size });
  }

  #countTools({ calls, commits, sentToStaff }: StepSummary): void {
    const count = (tool: string, what: "calls" | "accepted" | "sentToStaff" | "commits") => {
      const coverage = this.tools.get(tool);
      if (coverage) coverage[what]++;
    };
    for (const { tool, refusal, isAccepted } of calls) {
      count(tool, "calls");
      if (isAccepted) count(tool, "accepted");
      const refusals = this.tools.get(tool)?.refusals ?? {};
      if (refusal !== undefined) refusals[refusal] = (refusals[refusal] ?? 0) + 1;
    }
    for (const tool of commits) count(tool, "commits");
    for (const tool of sentToStaff) count(tool, "sentToStaff");
  }
}
