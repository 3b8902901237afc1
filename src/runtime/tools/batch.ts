import { unwrap } from "../discovery/tools.ts";
import type { Outcome } from "../journal/events.ts";
import { canonical } from "../json.ts";
import type { ToolCall } from "../model/reply.ts";
import type { Scope } from "../scope.ts";
import { broken } from "./checks.ts";
import { type CallRequest, callTool, recordCall } from "./door.ts";
import { GO_ON } from "./go-on.ts";

/**
 * Gives every call of one reply a result. Independent reads run at once, and anything else waits for what came
 * before it. Identical calls run once. Behind a recap, further actions queue up for recaps of their own.
 */
export async function runCalls(scope: Scope, calls: readonly ToolCall[]): Promise<void> {
  const { journal, engine, agent } = scope;
  const start = journal.events.length;
  const outcomes = new Map<string, Promise<Outcome>>();
  const answer = (call: CallRequest, outcome: Outcome) => {
    recordCall(scope, call, { outcome });
    return outcome;
  };
  const running: Promise<Outcome>[] = [];

  for (const [index, { id, unreadable, ...asked }] of calls.entries()) {
    const { tool: name, args, problem } = unwrap(agent, asked);
    const call = { id, tool: name, args };
    const tool = agent.tools.get(name);
    const identity = calls.length > 1 ? canonical([name, args]) : name;
    const twin = outcomes.get(identity);
    if (index >= engine.limits.callsPerReply) {
      answer(call, broken("too_many_calls", `At most ${engine.limits.callsPerReply} calls in one reply.`));
    } else if (unreadable) {
      answer(call, broken("invalid_arguments", "The arguments must be one complete JSON object."));
    } else if (problem) {
      answer(call, broken("invalid_arguments", problem));
    } else if (name === GO_ON.name && !tool && agent.offered.some((it) => it.name === name)) {
      // It runs nothing: the call's place in the journal is all that it is for.
      answer(call, { status: "ok", output: "noted" });
    } else if (twin) {
      // The first of the two is the one in the queue.
      running.push(twin.then((first) => answer(call, first.status === "queued" ? { status: "not_started" } : first)));
    } else {
      // A gated read may need what the reads before it find.
      const independent = tool?.kind === "read" && tool.requires.length === 0;
      if (!independent) await Promise.all(running.splice(0));
      const asksUser = tool !== undefined && tool.kind !== "read" && !(tool.kind === "action" && tool.standing);
      const outcome =
        asksUser && hasAskedUser(scope, start)
          ? Promise.resolve(answer(call, { status: tool.kind === "action" ? "queued" : "not_started" }))
          : callTool(scope, call);
      outcomes.set(identity, outcome);
      if (tool?.kind === "read") running.push(outcome);
      else await outcome;
    }
  }
  await Promise.all(running);
}

export function hasAskedUser({ journal }: Scope, since: number): boolean {
  return journal.events.slice(since).some((event) => event.type === "proposed" && event.asks === "user");
}
