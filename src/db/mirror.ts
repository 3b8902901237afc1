import { codeOf } from "../base/errors.ts";
import type { Mirror } from "../import/mirror.ts";
import { GuichetError } from "../runtime/index.ts";
import type { LedgerEntry } from "../shop/entry.ts";
import type { Database } from "./database.ts";
import type { Reactions } from "./events.ts";
import { type Lease, takeLease } from "./lease.ts";
import { openDraft } from "./mirror/draft.ts";
import { openSnapshot } from "./mirror/snapshot.ts";
import { hasUnpublished, sweep } from "./mirror/sweep.ts";

/** Longer than a lease, so that a crashed import only delays the next. */
const PATIENCE_MS = 30_000;

function importLease(database: Database, patienceMs: number): Promise<Lease> {
  return takeLease(database, "import", { patienceMs, holder: "another import" });
}

/** Drops what a killed import has left, which would otherwise take up room until the next one. */
export async function sweepAbandonedImport(database: Database): Promise<void> {
  if (!(await hasUnpublished(database.sql))) return;
  const lease = await importLease(database, 0).catch((error) => {
    // The rows are those of an import that is still running.
    if (codeOf(error) !== "busy") throw error;
  });
  if (lease) await sweep(lease).finally(lease.end);
}

export function sqlMirror(database: Database, reactions: Reactions): Mirror {
  return {
    async edit(work) {
      const lease = await importLease(database, PATIENCE_MS);
      try {
        // A killed import has left rows under the number that this one is about to use.
        await sweep(lease);
        return await work(await openDraft(database, lease, reactions));
      } catch (cause) {
        if (codeOf(cause) !== "disk_full") throw cause;
        const message = "the database's disk is too full, so nothing was imported: free some space, then import again";
        throw new GuichetError("disk_full", message, { cause });
      } finally {
        // The outcome is settled by now and must be the one reported. The next import sweeps what this one could not.
        await sweep(lease).catch(() => {});
        await lease.end();
      }
    },

    snapshot: () => openSnapshot(database),

    async chatSales() {
      const rows = await database.sql.selectFrom("ledger").select("entry").where("kind", "=", "order").execute();
      return rows.map((row): LedgerEntry => JSON.parse(row.entry));
    },
  };
}
