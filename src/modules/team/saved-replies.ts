// Saved replies, filled in for one conversation.
import { isoOrNull } from "../../base/time.ts";
import { contactOf } from "../../desk/channels/contact.ts";
import type { Desk } from "../../desk/desk.ts";
import { ownSettings } from "../../desk/settings/live.ts";
import { GuichetError, type JournalEvent } from "../../runtime/index.ts";
import { formatMoney } from "../../shop/money.ts";
import type { Order } from "../../shop/records.ts";
import { IN_BRACES, isPlaceholder, type Placeholder, teamSettings } from "./settings.ts";

const OFFERED_ORDERS = 20;
/** How many of the conversation's latest numbers are looked up as orders. */
const TRIED_NUMBERS = 10;
/** Anything shorter is more likely a quantity. */
const MIN_NUMBER_CHARS = 3;

type Values = Partial<Record<Placeholder, string | null>>;

/** The order is `orderId`, or else the one that was last spoken of, or else the customer's latest. */
export async function savedRepliesFor(desk: Desk, id: string, agent: string, orderId: string | undefined) {
  const { data } = desk.store;
  const { user, language } = await desk.shop.conversation(id).transcript();
  const numbers = orderId === undefined ? numbersIn(await desk.store.read(id)) : [orderId];
  const latest = user === null ? [] : await data.ordersOf(user, desk.now(), OFFERED_ORDERS);
  const named = user === null ? undefined : await firstOrderAmong(desk, user, numbers);
  if (orderId !== undefined && !named) throw new GuichetError("bad_input", "order_id: the customer has no such order");

  const order = named ?? latest[0];
  const values: Values = {
    ...(await customerValues(desk, id, user)),
    ...(order && (await orderValues(desk, order, language))),
    "agent.name": agent,
    "shop.name": desk.config.name,
  };
  const offered = named && !latest.some((it) => it.id === named.id) ? [...latest, named] : latest;
  return {
    order_id: order?.id ?? null,
    orders: offered.map((it) => ({ id: it.id, status: it.status, placed_at: isoOrNull(it.placedAt) })),
    items: ownSettings(desk, teamSettings).saved_replies.map(({ name, text }) => ({ name, ...filled(text, values) })),
  };
}

/** A placeholder that has no value stays as it is written, so that its gap cannot pass for a sentence. */
function filled(template: string, values: Values) {
  const missing = new Set<string>();
  const text = template.replace(IN_BRACES, (written, name: string) => {
    const value = isPlaceholder(name) ? values[name] : undefined;
    if (!value) missing.add(written);
    return value || written;
  });
  return { text, missing: [...missing] };
}

async function customerValues(desk: Desk, conversation: string, user: string | null): Promise<Values> {
  const customer = user === null ? undefined : await desk.store.data.customer(user);
  const name = customer?.name?.trim();
  return {
    "customer.name": name,
    "customer.first_name": name?.split(/\s+/)[0],
    "customer.email": customer?.email ?? (await contactOf(desk, conversation, user))?.address,
  };
}

async function orderValues({ shop, store }: Desk, order: Order, language: string): Promise<Values> {
  const status = shop.languages.get(language).phrases.guide.shortStatus[order.status];
  const parcels = order.parcels.map(({ number, url }) => (url ? `${number} (${url})` : number));
  return {
    "order.id": order.id,
    "order.total": formatMoney(order.total, order.currency ?? (await store.data.currency()), language),
    // It is a label, and here it stands within a sentence.
    "order.status": status.charAt(0).toLowerCase() + status.slice(1),
    "order.tracking": parcels.join(", "),
  };
}

async function firstOrderAmong({ store, now }: Desk, customer: string, numbers: string[]) {
  for (const number of numbers) {
    const order = await store.data.orderOf(customer, number, now());
    if (order) return order;
  }
  return undefined;
}

/** What may be the number of an order, in what the customer wrote and in what tools were asked. The latest first. */
function numbersIn(events: JournalEvent[]): string[] {
  const numbers = events.flatMap((event): string[] => {
    if (event.type === "message") {
      const words = event.text.match(/[\p{L}\p{N}_-]+/gu) ?? [];
      return words.filter((word) => word.length >= MIN_NUMBER_CHARS && /\d/.test(word));
    }
    const asked: unknown = event.type === "called" && Reflect.get(Object(event.args), "order_id");
    return typeof asked === "string" && !asked.includes("\0") ? [asked] : [];
  });
  return [...new Set(numbers.reverse())].slice(0, TRIED_NUMBERS);
}
