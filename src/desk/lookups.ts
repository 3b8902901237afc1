// What the model looked up is shown beside its reply. It comes from tools' results, and never from the model's words.
import type { JournalEvent, Json, Message } from "../runtime/index.ts";
import { lookupOrder } from "../shop/tools/orders.ts";
import { orderCardsFrom } from "./order-cards.ts";
import { HELP_TOOL, sourcesFrom } from "./sources.ts";

type Result = { tool: string; output: Json };

/** Whether it is the model's reply, or may be what code said in its place, such as that it has no reliable answer. */
export function mayShowLookups({ by, kind, notice }: Pick<Message, "by" | "kind" | "notice">): boolean {
  return kind === "text" && (by === "model" || by === "code") && notice === undefined;
}

/** Adds `orders` and `sources` to the `extra` of those messages that answer a turn in which the model read some. */
export function withLookups(messages: Message[], events: readonly JournalEvent[]): Message[] {
  const resultsByReply = resultsOfEachReply(events);
  return messages.map((message) => {
    const results = resultsByReply.get(message.id) ?? [];
    const outputsOf = (name: string) => results.filter(({ tool }) => tool === name).map(({ output }) => output);
    const orders = orderCardsFrom(outputsOf(lookupOrder.name));
    const sources = sourcesFrom(outputsOf(HELP_TOOL));
    if (orders.length === 0 && sources.length === 0) return message;
    const lookups = { ...(orders.length > 0 && { orders }), ...(sources.length > 0 && { sources }) };
    return { ...message, extra: { ...Object(message.extra), ...lookups } };
  });
}

/** By the reply's position in the journal, which is its message's id. */
function resultsOfEachReply(events: readonly JournalEvent[]): Map<number, Result[]> {
  const resultsByReply = new Map<number, Result[]>();
  // Undefined until the model has spoken in this turn, since guided mode words its own results.
  let results: Result[] | undefined;
  for (const [position, event] of events.entries()) {
    if (event.type === "message" || event.type === "turn_ended") results = undefined;
    if (event.type === "replied") results ??= [];
    if (event.type === "called" && event.outcome.status === "ok")
      results?.push({ tool: event.tool, output: event.outcome.output });
    if (event.type === "said" && results && mayShowLookups(event)) {
      resultsByReply.set(position, results);
      results = undefined;
    }
  }
  return resultsByReply;
}
