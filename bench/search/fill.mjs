// Writes a year of made-up conversations straight into the tables, the same ones each time.
// Each has six messages of 18 words, drawn from 30,000 as in real text: the nth is n times rarer than the first.
// There is an order for each conversation and a customer for every two. A fifth are guests', with an address and a ticket,
// and a third of the others came by mail.
import { parcelKeys, searchable } from "../../dist/db/search.js";

const YEAR_MS = 365 * 86_400_000;
const VOCABULARY = 30_000;
const MESSAGES = 6;
const WORDS_PER_MESSAGE = 18;
const PER_INSERT = 500;
const SYLLABLES = [..."bcdfglmnprstv"].flatMap((consonant) => [..."aéiou"].map((vowel) => consonant + vowel));
const FIRST_NAMES = ["Zoé", "Léa", "Hugo", "Noah", "Emma", "Jules", "Inès", "Adam"];

function syllables(n, count) {
  return Array.from(
    { length: count },
    (_, place) => SYLLABLES[Math.floor(n / SYLLABLES.length ** place) % SYLLABLES.length],
  );
}

/** The word of that rank, from 0. */
export const word = (rank) => syllables(rank * 7919, 3).join("");
/** A hundred customers in 50,000 share each. */
export const lastName = (n) => `Mc${syllables(n % 500, 2).join("")}son`;
export const trackingNumber = (n) => `6A${10_000_000_000 + n * 7}`;

const WORDS = Array.from({ length: VOCABULARY }, (_, rank) => word(rank));
let seed = 1;

function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

export function sentence() {
  return Array.from({ length: WORDS_PER_MESSAGE }, () => WORDS[Math.floor(VOCABULARY ** random()) - 1]).join(" ");
}

export async function fill(database, total) {
  const start = Date.now() - YEAR_MS;
  for (let from = 0; from < total; from += PER_INSERT) {
    const tables = {
      customer_versions: [],
      order_versions: [],
      conversations: [],
      events: [],
      readers: [],
      channel_threads: [],
      tickets: [],
    };
    for (let n = from; n < Math.min(from + PER_INSERT, total); n++) {
      if (n % 2 === 0) tables.customer_versions.push(customer(n / 2));
      tables.order_versions.push(order(n));
      addConversation(tables, n, total, Math.round(start + (YEAR_MS * n) / total));
    }
    await database.write([], async (tx) => {
      for (const [table, rows] of Object.entries(tables)) await tx.insertInto(table).values(rows).execute();
    });
  }
}

function customer(n) {
  const [id, name, email] = [`c${n}`, `${FIRST_NAMES[n % 7]} ${lastName(n)}`, `buyer${n}@example.com`];
  const address = {
    line1: `${n} rue des Lilas`,
    line2: "",
    city: "Lyon",
    region: "",
    postalCode: "69001",
    country: "FR",
  };
  const record = JSON.stringify({ id, name, email, plan: null, address, paymentMethods: [] });
  return { id, since: 0, email, search: searchable(`${name}\n${email}`), record };
}

/** One in ten has two parcels. */
function order(n) {
  const [id, customerId] = [String(100_000 + n), `c${n >> 1}`];
  const numbers = n % 10 === 0 ? [`${trackingNumber(n)}B`, trackingNumber(n)] : [trackingNumber(n)];
  const parcels = numbers.map((number) => ({ number, carrier: "Colissimo", url: null }));
  const lines = [{ sku: "CAFE", name: "Café", quantity: 2, unitPrice: 1800, cost: 3600 }];
  const record = JSON.stringify({ id, customerId, status: "delivered", total: 3600, paid: 3600, parcels, lines });
  return { id, since: 0, order_key: id, customer_id: customerId, parcel_keys: parcelKeys(parcels), record };
}

function addConversation(tables, n, total, at) {
  const { conversations, events, readers, tickets, channel_threads: threads } = tables;
  const id = `conv_${random().toString(36).slice(2)}${n}`;
  const isGuest = n % 5 === 0;
  const buyer = Math.floor((random() * total) / 2);
  const texts = Array.from({ length: MESSAGES }, sentence);
  // It is in every conversation of the first month, and in few after that.
  if (n < total / 12 || n % 5000 === 0) texts[0] += " Christmas";
  const journal = texts.map((text, position) =>
    position % 2 === 0 ? { type: "message", text, at } : { type: "said", by: "model", kind: "text", text, at },
  );
  for (const [position, event] of journal.entries())
    events.push({ conversation_id: id, position, type: event.type, at, body: JSON.stringify(event) });
  conversations.push({
    id,
    user_id: isGuest ? null : `c${buyer}`,
    length: MESSAGES,
    opened_at: at,
    updated_at: at,
    status: "resolved",
    preview: texts.at(-2),
  });
  readers.push({ conversation_id: id, email: isGuest ? `guest${n}@post.example` : null });
  if (!isGuest && n % 3 === 0)
    threads.push({ conversation_id: id, channel: "mail", address: `buyer${buyer}@example.com`, is_in_chat: 0 });
  if (isGuest)
    tickets.push({ id: `T-${1000 + n}`, conversation_id: id, reason: "Asked", status: "resolved", opened_at: at });
}
