import { randomBytes } from "node:crypto";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { DeleteResult } from "kysely";
import { mapInSteps } from "../../base/steps.ts";
import type { Database, Sql } from "../../db/database.ts";
import { refuseIfActing } from "../../db/intents.ts";
import { takeLease } from "../../db/lease.ts";
import { sweep } from "../../db/mirror/sweep.ts";
import { eraseJobs } from "../../db/queue/index.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { LedgerEntry } from "../../shop/entry.ts";
import { MONEY_LOCK } from "../../shop/ledger.ts";
import type { Order } from "../../shop/records.ts";
import { anonymousEntry, anonymousOrder } from "./anonymise.ts";
import { conversationsOf, type Identity, identify } from "./personal-data.ts";
import { askForScrub, scrubIfAsked } from "./scrub.ts";

/** The kernel's tables whose rows belong to one conversation, and go with it. Modules erase their own. */
const KERNEL_TABLES = ["events", "approvals", "intents", "intent_locks", "tickets", "conversation_tokens"] as const;
const IMPORT_PATIENCE_MS = 30_000;
const IDS_PER_STATEMENT = 50;
const REWRITE = { rewrite: true };

/** How many records an erasure deleted, and how many it kept without the person in them. */
interface Erasure {
  customers: number;
  conversations: number;
  anonymisedOrders: number;
  anonymisedEntries: number;
}

/** All at once or not at all. With `isScrubPending`, the records are gone but their bytes are still in the SQLite file. */
export async function eraseCustomer(desk: Desk, id: string): Promise<Erasure & { isScrubPending: boolean }> {
  const { database } = desk.store;
  // An import under way holds copies of records, which it would publish afterwards.
  const lease = await takeLease(database, "import", { patienceMs: IMPORT_PATIENCE_MS, holder: "an import" });
  let erasure: Erasure;
  try {
    await sweep(lease);
    const identity = await identify(desk, id);
    const locks = [MONEY_LOCK, ...identity.ids.map((it) => `user:${it}`)];
    erasure = await lease.write((tx) => erasePerson(tx, identity, desk), locks);
  } finally {
    await lease.end();
  }
  return { ...erasure, isScrubPending: !(await tryToScrub(database)) };
}

export async function eraseConversation(desk: Desk, id: string): Promise<void> {
  await desk.store.database.write([MONEY_LOCK], async (tx) => {
    if ((await eraseConversations(tx, [id], desk, REWRITE)) === 0)
      throw new GuichetError("not_found", `there is no conversation ${id}`);
    await askForScrub(tx, REWRITE);
  });
  await tryToScrub(desk.store.database);
}

/** An erasure stands even if this fails. A periodic job then tries again, and reports the cause. */
function tryToScrub(database: Database): Promise<boolean> {
  return scrubIfAsked(database).then(
    () => true,
    () => false,
  );
}

async function erasePerson(tx: Sql, identity: Identity, desk: Desk): Promise<Erasure> {
  const { ids } = identity;
  const conversations = await eraseConversations(tx, await conversationsOf(tx, identity), desk, REWRITE);
  await tx.deleteFrom("holds").where("customer_id", "in", ids).execute();
  const byModules: DeleteResult[] = [];
  for (const { erase } of desk.modules) byModules.push(...((await erase?.customer?.(tx, ids)) ?? []));
  const customers = await tx.deleteFrom("customer_versions").where("id", "in", ids).returning("id").execute();
  const erasure = {
    customers: customers.length,
    conversations,
    anonymisedOrders: await anonymiseOrders(tx, ids),
    anonymisedEntries: await anonymiseLedger(tx, ids),
  };
  const counts = [...Object.values(erasure), ...byModules.map(({ numDeletedRows }) => Number(numDeletedRows))];
  if (counts.every((count) => count === 0))
    throw new GuichetError("not_found", "nothing is stored about that customer");
  await askForScrub(tx, REWRITE);
  return erasure;
}

async function anonymiseOrders(tx: Sql, ids: string[]): Promise<number> {
  const rows = await tx.selectFrom("order_versions").select("record").where("customer_id", "in", ids).execute();
  await mapInSteps(rows, async (row) => {
    const order: Order = JSON.parse(row.record);
    await tx
      .updateTable("order_versions")
      .set({ customer_id: null, record: JSON.stringify(anonymousOrder(order)) })
      .where("id", "=", order.id)
      .execute();
  });
  return rows.length;
}

async function anonymiseLedger(tx: Sql, ids: string[]): Promise<number> {
  // A change of the customer's own address moves no money, and is nothing without the address.
  const moves = tx.deleteFrom("ledger").where("customer_id", "in", ids).where("kind", "=", "customer_address");
  for (const { id } of await moves.returning("id").execute()) {
    await tx.deleteFrom("staff_tasks").where("id", "=", id).execute();
  }

  const alias = `erased-${randomBytes(8).toString("hex")}`;
  const rows = await tx.selectFrom("ledger").select("entry").where("customer_id", "in", ids).execute();
  await mapInSteps(rows, async (row) => {
    const entry: LedgerEntry = JSON.parse(row.entry);
    await tx
      .updateTable("ledger")
      .set({ customer_id: alias, entry: JSON.stringify(anonymousEntry(entry, alias)) })
      .where("id", "=", entry.id)
      .execute();
  });
  return rows.length;
}

/** Returns how many there were. */
export async function eraseConversations(
  tx: Sql,
  all: string[],
  { modules }: Desk,
  scrub: { rewrite: boolean },
): Promise<number> {
  let erased = 0;
  for (let from = 0; from < all.length; from += IDS_PER_STATEMENT) {
    const ids = all.slice(from, from + IDS_PER_STATEMENT);
    await refuseIfActing(tx, ids);
    // This row goes first, because every append starts by updating it: a turn under way now fails and writes nothing.
    erased += (await tx.deleteFrom("conversations").where("id", "in", ids).returning("id").execute()).length;
    const approvals = tx.selectFrom("approvals").select("id").where("conversation_id", "in", ids);
    await tx.deleteFrom("holds").where("id", "in", approvals).execute();
    for (const table of KERNEL_TABLES) await tx.deleteFrom(table).where("conversation_id", "in", ids).execute();
    for (const { erase } of modules) await erase?.conversations?.(tx, ids, scrub);
    await eraseJobs(tx, ids);
    await tx.updateTable("staff_tasks").set({ conversation_id: null }).where("conversation_id", "in", ids).execute();
    // SQLite never waits, so the server would otherwise do nothing else until the end.
    await yieldToOthers();
  }
  return erased;
}
