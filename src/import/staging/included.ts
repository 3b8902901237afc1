import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../base/group.ts";
import { EDITABLE, type Editable, type LedgerEntry } from "../../shop/entry.ts";
import { totalOf, valuesOf } from "../../shop/ledger.ts";
import { sum } from "../../shop/money.ts";
import type { Change, Contents } from "../source.ts";

/**
 * The refunds, sales and edits made by Guichet that a file's values already include. They are taken out before the
 * values go into the mirror, because the ledger adds them again on every read. Each entry counts as it stands in the
 * file, even if it has changed since.
 */
export class Included {
  readonly #ids: Set<string>;
  readonly #byOrder: Map<string | null, LedgerEntry[]>;
  readonly #byCustomer: Map<string | null, LedgerEntry[]>;
  readonly #stock = new Map<string, number>();

  constructor({ ledger = [], knownSales = [] }: Omit<Contents, "changes">) {
    this.#ids = new Set(ledger.map(({ id }) => id));
    this.#byOrder = groupBy(ledger, (entry) => entry.orderId);
    this.#byCustomer = groupBy(ledger, (entry) => entry.customerId);
    for (const entry of [...ledger, ...knownSales.filter((sale) => !this.has(sale))]) {
      if (entry.state === "failed") continue;
      for (const { sku, change } of entry.stock) this.#stock.set(sku, this.stock(sku) + change);
    }
  }

  has(entry: LedgerEntry): boolean {
    return this.#ids.has(entry.id);
  }

  entriesOf(orderId: string): LedgerEntry[] {
    return this.#byOrder.get(orderId) ?? [];
  }

  money(orderId: string, field: "charged" | "refunded"): number {
    return totalOf(this.entriesOf(orderId), field);
  }

  /** Puts back the original of each value that one of the file's ledger entries edited. */
  withoutEdits(change: Change): Change {
    if (change.kind === "orders") return { ...change, patch: unedited(change.patch, this.entriesOf(change.patch.id)) };
    if (change.kind === "products") return change;
    const entries = this.#byCustomer.get(change.patch.id ?? "") ?? [];
    const moves = entries.filter((entry) => entry.kind === "customer_address");
    return { ...change, patch: unedited(change.patch, moves) };
  }

  stock(sku: string): number {
    return this.#stock.get(sku) ?? 0;
  }

  balance(customerId: string, method: string): number {
    const entries = (this.#byCustomer.get(customerId) ?? []).filter((entry) => entry.state !== "failed");
    return sum(entries.flatMap((entry) => entry.balances).map((move) => (move.method === method ? move.change : 0)));
  }
}

function unedited<Patch extends Partial<Editable>>(patch: Patch, entries: readonly LedgerEntry[]): Patch {
  if (entries.length === 0) return patch;
  const originals = EDITABLE.flatMap((field) => {
    const seen = valuesOf(field, entries);
    return seen.length > 0 && isDeepStrictEqual(patch[field], seen.at(-1)) ? [[field, seen[0]]] : [];
  });
  return { ...patch, ...Object.fromEntries(originals) };
}
