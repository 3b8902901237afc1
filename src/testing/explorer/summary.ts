// What the report and the search need to know of a step, as plain data that a worker can send.
import type { Move } from "./moves.ts";
import type { Played } from "./world.ts";

export interface StepSummary {
  kind: Move["do"];
  /** From the start, with this step last. */
  moves: readonly Move[];
  /** Of the state that it led to. */
  key: string;
  brokenRules: string[];
  /** How many actions have taken effect since the start. */
  actions: number;
  /** `refusal` is a code. A call that was queued or never started is neither refused nor accepted. */
  calls: { tool: string; refusal?: string; isAccepted: boolean }[];
  /** The tools whose actions took effect, and those whose actions went to staff. */
  commits: string[];
  sentToStaff: string[];
  /** Only where the search may go on. `isFollowed` says that the free answers to this step are the next in its batch. */
  onward?: { hasAnswers: boolean; isFollowed: boolean; goesDeeper: boolean };
}

export function summaryOf({ step, evidence, breaches, state }: Played): StepSummary {
  return {
    kind: step.move.do,
    moves: state.moves,
    key: state.key,
    brokenRules: breaches.map(({ rule }) => rule),
    actions: state.books.actions,
    calls: step.calls.map(({ tool, outcome }) =>
      "code" in outcome
        ? { tool, refusal: outcome.code, isAccepted: false }
        : { tool, isAccepted: outcome.status !== "queued" && outcome.status !== "not_started" },
    ),
    commits: step.commits.map(({ tool }) => tool),
    sentToStaff: evidence.written.flatMap(({ event }) => (event.type === "held" ? event.approval.tool : [])),
  };
}
