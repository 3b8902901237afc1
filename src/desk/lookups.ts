// What the model looked up is shown beside its reply. It comes from tools' results, and never from the model's words.
import { mapInSteps } from "../base/steps.ts";
import type { JournalEvent, Json, Message } from "../runtime/index.ts";
import type { ShopData } from "../shop/data.ts";
import { checkStock, listVariants, SEARCH_TOOL } from "../shop/tools/catalogue.ts";
import { lookupOrder } from "../shop/tools/orders.ts";
import { orderCardsFrom } from "./order-cards.ts";
import { productCardsFrom, productCardsOf, withPictures } from "./product-cards.ts";
import { HELP_TOOL, sourcesFrom } from "./sources.ts";

type Result = { tool: string; output: Json };

/** Whether it is the model's reply, or may be what code said in its place, such as that it has no reliable answer. */
function mayShowLookups({ by, kind, notice }: Pick<Message, "by" | "kind" | "notice">): boolean {
  return kind === "text" && (by === "model" || by === "code") && notice === undefined;
}

/** Whether `withLookups` may have something to add to it. Guided mode makes its own cards, which lack only pictures. */
export function mayGainLookups(message: Message): boolean {
  return mayShowLookups(message) || productCardsOf(message).length > 0;
}

/** Adds `orders`, `products` and `sources` to the `extra` of those messages that answer a turn in which the model read some. */
export async function withLookups(
  messages: Message[],
  events: readonly JournalEvent[],
  data: ShopData,
): Promise<Message[]> {
  const resultsByReply = resultsOfEachReply(events, messages[0]?.id ?? events.length);
  const shown = await mapInSteps(messages, (message) => {
    const [reply, results = []] = [events[message.id], resultsByReply.get(message.id)];
    if (!reply || results.length === 0) return message;
    const lookups = lookupsByReply.get(reply) ?? lookupsIn(results, message.text);
    lookupsByReply.set(reply, lookups);
    return Object.keys(lookups).length > 0 ? { ...message, extra: { ...Object(message.extra), ...lookups } } : message;
  });
  return withPictures(shown, data);
}

/** A widget reads the whole conversation on each page of the shop, and the cards are most of that work. */
const lookupsByReply = new WeakMap<JournalEvent, object>();

function lookupsIn(results: Result[], reply: string): object {
  const outputsOf = (...names: string[]) =>
    results.filter(({ tool }) => names.includes(tool)).map(({ output }) => output);
  const lookups = Object.entries({
    orders: orderCardsFrom(outputsOf(lookupOrder.name)),
    products: productCardsFrom(outputsOf(SEARCH_TOOL, checkStock.name, listVariants.name), reply),
    sources: sourcesFrom(outputsOf(HELP_TOOL)),
  });
  return Object.fromEntries(lookups.filter(([, found]) => found.length > 0));
}

/** By the reply's position in the journal, which is its message's id, for the replies from `first` on. */
function resultsOfEachReply(events: readonly JournalEvent[], first: number): Map<number, Result[]> {
  const start = events.findLastIndex((event, position) => position < first && isBetweenTurns(event)) + 1;
  const resultsByReply = new Map<number, Result[]>();
  // Undefined until the model has spoken in this turn, since guided mode words its own results.
  let results: Result[] | undefined;
  for (const [offset, event] of events.slice(start).entries()) {
    if (isBetweenTurns(event)) results = undefined;
    if (event.type === "replied") results ??= [];
    if (event.type === "called" && event.outcome.status === "ok")
      results?.push({ tool: event.tool, output: event.outcome.output });
    if (event.type === "said" && results && mayShowLookups(event)) {
      resultsByReply.set(start + offset, results);
      results = undefined;
    }
  }
  return resultsByReply;
}

function isBetweenTurns({ type }: JournalEvent): boolean {
  return type === "message" || type === "turn_ended";
}
