import type { LedgerEntry } from "../../shop/entry.ts";
import { inBatches } from "../batches.ts";
import type { Change, Source } from "../source.ts";
import { stageCustomers } from "./customers.ts";
import { Included } from "./included.ts";
import { Listings } from "./listings.ts";
import { ownCurrencies } from "./order-currency.ts";
import { stageOrders } from "./orders.ts";
import { stageProducts } from "./products.ts";
import type { Stage } from "./stage.ts";
import { tally } from "./tally.ts";

/** Merges a source into the draft, a batch at a time. */
export async function stageSource(stage: Stage, source: Source): Promise<void> {
  const contents = source.read(stage.currency, (ids) => ownCurrencies(stage, ids));
  const included = new Included(contents);
  for await (const entries of inBatches(contents.ledger ?? [])) await stageEntries(stage, entries);

  const listings = new Listings();
  let records = 0;
  for await (const batch of inBatches(contents.changes)) {
    stage.hasAmounts ||= batch.some(({ kind, patch }) => kind !== "customers" || patch.paymentMethods?.length);
    await stageCustomers(stage, only("customers", batch), included);
    await stageProducts(stage, only("products", batch), included);
    for (const { patch } of only("products", batch)) listings.note(patch);
    await stageOrders(stage, only("orders", batch), included);
    records += batch.length;
    const total = Math.max(records, source.records);
    stage.options.onProgress?.({ file: source.name, step: "importing", records, total });
  }
  await listings.withdrawReplaced(stage);
}

/** A file can add to the ledger, and never change it. */
async function stageEntries(stage: Stage, entries: LedgerEntry[]): Promise<void> {
  const booked = await stage.draft.booked(entries.map(({ id }) => id));
  const missing = entries.filter(({ id }) => !booked.has(id) && !stage.entries.has(id));
  stage.counts.ledger.unchanged += entries.length - missing.length;
  stage.hasAmounts = true;
  for (const entry of missing) {
    stage.entries.set(entry.id, entry);
    tally(stage, "ledger", undefined, entry);
    if (entry.state === "pending") stage.warnings.add({ code: "entry_unsettled", id: entry.id });
  }
}

function only<Kind extends Change["kind"]>(kind: Kind, changes: Change[]) {
  return changes.filter((change): change is Extract<Change, { kind: Kind }> => change.kind === kind);
}
