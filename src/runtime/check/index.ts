// The reply check: the model's prose against the journal, before anyone reads it. It is a heuristic, so money and
// consent never depend on it.
import type { Scope } from "../scope.ts";
import { languageOf } from "../speech.ts";
import type { Awaitable } from "../timing.ts";
import type { Agent } from "../tools/agent.ts";
import { claimCheck } from "./claim-check.ts";
import { durationCheck } from "./durations.ts";
import { Evidence } from "./evidence.ts";
import { idCheck } from "./ids.ts";
import { matchesOf } from "./matches.ts";
import { amountCheck } from "./money.ts";
import type { CheckPart } from "./options.ts";
import type { Sentence } from "./sentences.ts";
import { stockCheck } from "./stock.ts";

const MAX_PROBLEMS_TOLD = 3;
/** Ways to write a call, each of which captures the tool's name. A streamed reply may have the name alone on a line. */
const WRITTEN_CALLS = [/(?:["']name["']: ?["']|<function=)([\w-]+)/g, /^([\w-]+)\s*\(?\{/gm, /^([a-z]+_\w+)$/gm];

/** `find` gives the words of a sentence that are wrong, and `explain` tells the model why. */
type Part = { name: CheckPart; find(sentence: Sentence): Awaitable<string[]>; explain(words: string): string };

/** The check of one reply, which may be given to it piece by piece. */
export class ReplyCheck {
  readonly #tools: Agent["tools"];
  readonly #evidence: Evidence;
  readonly #parts: Part[];

  constructor(scope: Scope) {
    const { journal, agent, engine } = scope;
    const { off = [], minorUnits } = engine.replyCheck;
    const reader = { own: languageOf(scope), all: engine.languages.all };
    const evidence = new Evidence(journal.events, agent.instructions, reader);
    const parts: Part[] = [
      {
        name: "amounts",
        find: amountCheck(evidence, minorUnits),
        explain: (it) => `No tool result gives the amount "${it}".`,
      },
      { name: "ids", find: idCheck(evidence), explain: (it) => `No tool result mentions "${it}".` },
      { name: "stock", find: stockCheck(evidence), explain: (it) => `No tool result shows the stock as in "${it}".` },
      { name: "durations", find: durationCheck(evidence), explain: (it) => `No tool result gives the time "${it}".` },
      {
        name: "claims",
        find: claimCheck(evidence, scope),
        explain: (it) => `Nothing shows that "${it}" happened.`,
      },
    ];
    this.#tools = agent.tools;
    this.#evidence = evidence;
    this.#parts = parts.filter(({ name }) => !off.includes(name));
  }

  /** What is wrong with the next sentences of the reply, in words for the model. Empty when they may be shown. */
  async problemsIn(text: string): Promise<string[]> {
    if (writesCall(text, this.#tools)) return ["It has a tool call as text, which runs nothing."];
    const problems = new Set<string>();
    for (const sentence of this.#parts.length > 0 ? this.#evidence.sentencesOf(text) : []) {
      for (const { find, explain } of this.#parts)
        for (const words of await find(sentence)) problems.add(explain(words));
      if (problems.size >= MAX_PROBLEMS_TOLD) break;
    }
    return [...problems].slice(0, MAX_PROBLEMS_TOLD);
  }
}

/** Small models, and servers that cannot parse their format, leave a call in the text. */
export function writesCall(reply: string, tools: Agent["tools"]): boolean {
  const matches = WRITTEN_CALLS.flatMap((pattern) => matchesOf(pattern, reply));
  return reply.includes("<tool_call>") || matches.some(([, name = ""]) => tools.has(name));
}
