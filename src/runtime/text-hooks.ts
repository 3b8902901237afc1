// The developer's hooks on text: the user's on its way in, and the model's on its way out.
import { contextOf, report, type Scope } from "./scope.ts";
import { phrasesOf } from "./speech.ts";
import { within } from "./timing.ts";
import { Refusal, refuse } from "./tools/tool.ts";

/** Each hook gets what the one before it returned. `channel` is that of the message being answered. */
export async function screened(
  scope: Scope,
  kind: "message" | "reply",
  given: string,
  channel: string | undefined,
): Promise<string | Refusal> {
  const { engine, agent } = scope;
  const { cannotFinish, noReliableAnswer } = phrasesOf(scope);
  // The user must be told something, even by a hook that gives no words.
  const wordless = refuse("hook_failed", kind === "reply" ? noReliableAnswer : cannotFinish);
  let text = given;
  for (const hook of engine.hooks.filter((it) => it[kind])) {
    try {
      // The turn's signal is left out, since an abort here would lose the user's message.
      const answer = await within(engine.limits.toolMs, undefined, (stopper) =>
        hook[kind]?.(text, { ...contextOf(scope, engine.store.data, stopper), channel, agent: agent.name }),
      );
      if (answer instanceof Refusal) return answer.message.trim() ? answer : wordless;
      if (typeof answer === "string") text = answer;
    } catch (error) {
      report(scope, `hook on a ${kind}`, error);
      return wordless;
    }
  }
  return text === given || text.trim() ? text : wordless;
}
