import { randomBytes } from "node:crypto";
import { sql } from "kysely";
import type { Database, Sql } from "../../db/database.ts";
import { refuseIfActing } from "../../db/intents.ts";
import { takeLease } from "../../db/lease.ts";
import { sweep } from "../../db/mirror/sweep.ts";
import { eraseJobs } from "../../db/queue/index.ts";
import type { Erasure, ErasureStore } from "../../desk/staff/customers.ts";
import type { LedgerEntry } from "../../shop/ledger.ts";
import type { Order } from "../../shop/records.ts";
import { MONEY_LOCK } from "../../shop/tools/kit.ts";
import { anonymousEntry, anonymousOrder } from "./anonymise.ts";
import { conversationsOf, type Identity, identify } from "./personal-data.ts";
import { askForScrub, scrubIfAsked } from "./scrub.ts";

/** Every table whose rows belong to one conversation, and go with it. */
const PARTS = [
  "events",
  "approvals",
  "intents",
  "intent_locks",
  "tickets",
  "conversation_tokens",
  "sign_in_codes",
  "readers",
] as const;
const IMPORT_PATIENCE_MS = 30_000;
const IDS_PER_STATEMENT = 500;

export function sqlErasure(database: Database): ErasureStore {
  return {
    async eraseCustomer(id) {
      // An import under way holds copies of records, which it would publish afterwards.
      const lease = await takeLease(database, "import", { patienceMs: IMPORT_PATIENCE_MS, holder: "an import" });
      try {
        await sweep(lease);
        const identity = await identify(database.sql, id);
        const locks = [MONEY_LOCK, ...identity.ids.map((it) => `user:${it}`)];
        return await lease.write((tx) => erasePerson(tx, identity), locks);
      } finally {
        await lease.end();
      }
    },

    eraseConversation: (id) =>
      database.write([MONEY_LOCK], async (tx) => {
        const existed = (await eraseConversations(tx, [id])) > 0;
        if (existed) await askForScrub(tx, { rewrite: true });
        return existed;
      }),

    async eraseQuiet(since, limit) {
      const due = (db: Sql) => quietSince(db, since).orderBy("updated_at").limit(limit);
      // Most minutes there is none, and no need to stop other writers.
      if (!(await due(database.sql).executeTakeFirst())) return 0;
      return database.write(["retention"], async (tx) => {
        // The rows are locked so that a message that arrives now either saves its conversation or finds it gone.
        const rows = await (database.dialect === "postgres" ? due(tx).forUpdate() : due(tx)).execute();
        // This may run every minute, which is too often to rewrite the whole file.
        await askForScrub(tx, { rewrite: false });
        return eraseConversations(
          tx,
          rows.map(({ id }) => id),
        );
      });
    },

    scrub: () => scrubIfAsked(database),
  };
}

/** A refund run stays: it holds no one's words, and its key is what keeps the refund from being made twice. */
function quietSince(db: Sql, since: number) {
  return db
    .selectFrom("conversations")
    .select("id")
    .where("updated_at", "<", since)
    .where(sql<boolean>`coalesce(status, '') <> 'run'`)
    .where(
      sql<boolean>`not exists (select 1 from tickets where conversation_id = conversations.id and status = 'open')`,
    )
    .where(
      sql<boolean>`not exists (select 1 from approvals where conversation_id = conversations.id and outcome is null)`,
    )
    .where(sql<boolean>`not exists (select 1 from intents where conversation_id = conversations.id)`);
}

async function erasePerson(tx: Sql, identity: Identity): Promise<Erasure> {
  const { ids } = identity;
  const conversations = await eraseConversations(tx, await conversationsOf(tx, identity));
  await tx.deleteFrom("holds").where("customer_id", "in", ids).execute();
  await tx.deleteFrom("sign_in_codes").where("email", "in", ids).execute();
  const customers = await tx.deleteFrom("customer_versions").where("id", "in", ids).returning("id").execute();
  const erasure = {
    customers: customers.length,
    conversations,
    anonymisedOrders: await anonymiseOrders(tx, ids),
    anonymisedEntries: await anonymiseLedger(tx, ids),
  };
  if (Object.values(erasure).some((count) => count > 0)) await askForScrub(tx, { rewrite: true });
  return erasure;
}

async function anonymiseOrders(tx: Sql, ids: string[]): Promise<number> {
  const rows = await tx.selectFrom("order_versions").select("record").where("customer_id", "in", ids).execute();
  for (const row of rows) {
    const order: Order = JSON.parse(row.record);
    await tx
      .updateTable("order_versions")
      .set({ customer_id: null, record: JSON.stringify(anonymousOrder(order)) })
      .where("id", "=", order.id)
      .execute();
  }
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
  for (const row of rows) {
    const entry: LedgerEntry = JSON.parse(row.entry);
    await tx
      .updateTable("ledger")
      .set({ customer_id: alias, entry: JSON.stringify(anonymousEntry(entry, alias)) })
      .where("id", "=", entry.id)
      .execute();
  }
  return rows.length;
}

async function eraseConversations(tx: Sql, all: string[]): Promise<number> {
  let erased = 0;
  for (let from = 0; from < all.length; from += IDS_PER_STATEMENT) {
    const ids = all.slice(from, from + IDS_PER_STATEMENT);
    await refuseIfActing(tx, ids);
    // First, since every append starts at this row: a turn under way now fails, and writes nothing more.
    erased += (await tx.deleteFrom("conversations").where("id", "in", ids).returning("id").execute()).length;
    const approvals = tx.selectFrom("approvals").select("id").where("conversation_id", "in", ids);
    await tx.deleteFrom("holds").where("id", "in", approvals).execute();
    for (const table of PARTS) await tx.deleteFrom(table).where("conversation_id", "in", ids).execute();
    await eraseJobs(tx, ids);
    await tx.updateTable("staff_tasks").set({ conversation_id: null }).where("conversation_id", "in", ids).execute();
  }
  return erased;
}
