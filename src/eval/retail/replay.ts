// Runs the benchmark's actions through Guichet's own tools and door, and reads the outcome from its store.
import { isDeepStrictEqual } from "node:util";
import type { Mirror, RecordKind } from "../../import/mirror.ts";
import type { Conversation, Outcome, Store } from "../../runtime/index.ts";
import { createShop, type Shop, type ShopData } from "../../shop/index.ts";
import { readAll } from "../scratch-shop.ts";
import { type ShopCall, shopCall } from "./calls.ts";
import type { ReplayLine, RetailDatabase } from "./files.ts";
import { RETAIL_POLICY } from "./policy.ts";
import { RETAIL_CURRENCY, retailOrder, retailUser, shopRecords } from "./records.ts";

/** An empty store, and the ways to fill it and to start again. */
export interface ReplayStore {
  store: Store<ShopData> & { mirror: Mirror };
  load(kind: RecordKind, records: unknown[], currency: string): Promise<unknown>;
  /** Forgets all but what was loaded. */
  reset(): Promise<void>;
}

interface Replayed {
  id: ReplayLine["id"];
  /** For each action: it was found, or it took effect. */
  ok: boolean[];
  changed: { orders: Record<string, object>; users: Record<string, object> };
}

export async function* replayRetail(
  bench: ReplayStore,
  db: RetailDatabase,
  lines: Iterable<ReplayLine>,
): AsyncIterable<Replayed> {
  for (const [kind, records] of shopRecords(db)) await bench.load(kind, records, RETAIL_CURRENCY);
  const failures: unknown[] = [];
  const shop = createShop({ store: bench.store, policy: RETAIL_POLICY, onError: (error) => failures.push(error) });

  for (const line of lines) {
    await bench.reset();
    const ok = await performAll(shop, db, line);
    // A tool that broke must not be scored as one that refused.
    if (failures.length > 0) throw failures[0];
    yield { id: line.id, ok, changed: await changedRecords(bench.store, db) };
  }
}

export async function performAll(shop: Shop, db: RetailDatabase, line: Omit<ReplayLine, "id">): Promise<boolean[]> {
  const chat = await shop.open({ user: line.user_id });
  const ok: boolean[] = [];
  for (const action of line.actions) {
    ok.push(await perform(chat, shopCall(action, line.user_id, db), action.confirmed === true));
    await collectPayments(shop);
  }
  return ok;
}

async function perform(chat: Conversation, { tool, args, finds }: ShopCall, confirmed: boolean): Promise<boolean> {
  const outcomes: Outcome[] = [];
  await chat.send(tool, {
    async playedBy(turn) {
      const outcome = await turn.call(tool, args);
      outcomes.push(outcome);
      // A turn in which nothing is said would be handed to a person.
      turn.say(outcome.status);
    },
  });
  const [outcome] = outcomes;
  if (outcome?.status === "ok") return finds?.(outcome.output) ?? true;
  if (outcome?.status !== "awaiting_confirmation") return outcome?.status === "done";
  return confirmed && (await chat.confirm(outcome.proposal)).receipts.length > 0;
}

/** In the benchmark every payment goes through at once. In a shop, staff say that it has, so the replay says it for them. */
export async function collectPayments(shop: Shop): Promise<void> {
  const { items } = await shop.tasks({ kind: "collect_payment" });
  for (const { id } of items) await shop.completeTask(id, { staff: "replay", choice: "paid" });
}

/** Goes by the whole ledger, so that a change to anyone's records would show. */
export async function changedRecords(
  { data, mirror }: ReplayStore["store"],
  db: RetailDatabase,
): Promise<Replayed["changed"]> {
  const entries = await readAll(mirror, (shop) => shop.ledger());
  const changed: Replayed["changed"] = { orders: {}, users: {} };
  for (const id of new Set(entries.flatMap((entry) => entry.orderId ?? []))) {
    const original = db.orders[id];
    const order = original && (await data.orderOf(original.user_id, id, Date.now()));
    if (!original || !order) throw new Error(`the ledger names an order that the benchmark lacks: ${id}`);
    const now = retailOrder(original, order, await data.products(order.lines.flatMap((line) => line.sku ?? [])));
    if (!isDeepStrictEqual(now, original)) changed.orders[id] = now;
  }
  for (const id of new Set(entries.flatMap((entry) => entry.customerId ?? []))) {
    const [original, customer] = [db.users[id], await data.customer(id)];
    if (!original || !customer) continue;
    const now = retailUser(original, customer);
    if (!isDeepStrictEqual(now, original)) changed.users[id] = now;
  }
  return changed;
}
