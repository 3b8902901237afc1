// Structured output is a call to one more tool. So it works with any model that can call tools, beside the agent's own,
// and an answer that does not fit goes back to the model with what to mend.
import type { Events } from "../journal/events.ts";
import { defineRead } from "./define.ts";
import { parseStrictly, type Schema } from "./input.ts";
import type { Read } from "./tool.ts";

const GIVE_ANSWER = "give_answer";

export function answerTool(input: Schema): Read {
  const description = "Give your final answer. Call this once, when you have all that you need.";
  return {
    ...defineRead({ name: GIVE_ANSWER, description, input, guests: true, run: () => "received" }),
    isAnswer: true,
  };
}

export function answerIn(events: Events, thread: string) {
  const calls = events.filter((event) => event.type === "called");
  return calls.find((call) => call.thread === thread && call.tool === GIVE_ANSWER && call.outcome.status === "ok");
}

/** The journal has the arguments as the model wrote them, and the schema may add defaults or transform them. */
export async function parsedAnswer(tool: Read, args: unknown): Promise<unknown> {
  const parsed = await parseStrictly(tool, structuredClone(args));
  return "input" in parsed ? parsed.input : undefined;
}
