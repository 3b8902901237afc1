import type { Mirror } from "../import/mirror.ts";
import type { LedgerEntry } from "../shop/entry.ts";
import type { Database } from "./database.ts";
import type { Reactions } from "./events.ts";
import { takeLease } from "./lease.ts";
import { openDraft } from "./mirror/draft.ts";
import { openSnapshot } from "./mirror/snapshot.ts";
import { sweep } from "./mirror/sweep.ts";

/** Longer than a lease, so that a crashed import only delays the next. */
const PATIENCE_MS = 30_000;

export function sqlMirror(database: Database, reactions: Reactions): Mirror {
  return {
    async edit(work) {
      const lease = await takeLease(database, "import", { patienceMs: PATIENCE_MS, holder: "another import" });
      try {
        // A killed import has left rows under the number that this one is about to use.
        await sweep(lease);
        return await work(await openDraft(database.sql, lease, reactions));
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
