// What a conversation is about. What was done says it best, so its words are read only if nothing was.
import { type Intent, intentSchema } from "../../desk/buttons.ts";
import { intentOf } from "../../desk/chat.ts";
import type { Desk } from "../../desk/desk.ts";
import { saysOnly } from "../../desk/endings.ts";
import type { JournalEvent } from "../../runtime/index.ts";

const MAX_MESSAGES_READ = 3;

const ACTIONS = new Map<string, Intent>([
  ["create_order", "order"],
  ["cancel_order", "cancel"],
  ["process_refund", "refund"],
  ["goodwill_refund", "refund"],
  ["return_items", "return"],
  ["exchange_items", "return"],
  ["withdraw_order", "return"],
  ["report_problem", "problem"],
  ["change_order_items", "change"],
  ["add_or_remove_items", "change"],
  ["change_order_payment", "change"],
  ["change_order_address", "address"],
  ["change_customer_address", "address"],
]);

const SEARCHES = new Map<string, Intent>([
  ["search_help", "question"],
  ["search_products", "product"],
  ["check_stock", "product"],
  ["list_variants", "product"],
]);

/** An order is looked up for nearly every request, so these count only if the words say nothing. */
const LOOKUPS = new Map<string, Intent>([
  ["lookup_order", "track"],
  ["list_orders", "track"],
]);

export async function intentOfConversation(desk: Desk, events: readonly JournalEvent[]): Promise<Intent> {
  const guided = events.flatMap((event) => {
    const intent = event.type === "said" && Object(event.extra).intent;
    return intent ? (intentSchema.safeParse(intent).data ?? []) : [];
  });
  const called = (tools: Map<string, Intent>) =>
    events.flatMap((event) => (event.type === "called" ? (tools.get(event.tool) ?? []) : []));

  const shown = [...guided, ...called(ACTIONS), ...called(SEARCHES)].find(isTopic);
  if (shown) return shown;
  const read = await readIntents(desk, events);
  const topic = [...read, ...called(LOOKUPS)].find(isTopic);
  return topic ?? ([...guided, ...read].includes("person") ? "person" : "other");
}

/** Asking for a person does not say what about. */
function isTopic(intent: Intent): boolean {
  return intent !== "other" && intent !== "person";
}

/** Those of the first messages, up to the first that has a topic. */
async function readIntents(desk: Desk, events: readonly JournalEvent[]): Promise<Intent[]> {
  const intents: Intent[] = [];
  let code: string | undefined;
  for (const event of events) {
    if (event.type === "opened" || event.type === "message") code = event.language ?? code ?? event.locale;
    if (event.type !== "message" || event.text.trim() === "") continue;
    const language = desk.shop.languages.get(code);
    if (saysOnly("greeting", event.text, language) || saysOnly("thanks", event.text, language)) continue;
    intents.push(await intentOf(desk, event.text, language.code));
    if (intents.some(isTopic) || intents.length === MAX_MESSAGES_READ) break;
  }
  return intents;
}
