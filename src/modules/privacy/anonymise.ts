// What is left of a record once its customer is erased: goods, money and dates, and nothing that leads to a person.

import { type Editable, type EntryKind, type LedgerEntry, newEntry } from "../../shop/entry.ts";
import type { Order } from "../../shop/records.ts";

/** The payment's reference stays, since the books and any refund still owed depend on it. */
export function anonymousOrder(order: Order): Order {
  return { ...order, customerId: null, address: null, paymentMethod: null, parcels: [], invoiceUrl: undefined };
}

/** `alias` is random. It keeps the entries in their order, which the ledger counts by customer. */
export function anonymousEntry(entry: LedgerEntry, alias: string): LedgerEntry {
  const { reason: _reason, method: _method, photos: _photos, ...kept } = entry;
  const { placed, edit, opens, errand: assignment, balances, ...rest } = kept;
  return newEntry<EntryKind>({
    ...rest,
    customerId: alias,
    balances: balances.map(({ change }) => ({ method: alias, change })),
    placed: placed && anonymousOrder(placed),
    edit: edit && { from: impersonal(edit.from), to: impersonal(edit.to) },
    opens: opens && { ...opens, conversationId: null },
    errand: assignment && { ...assignment, conversationId: null },
  });
}

function impersonal({ address: _address, paymentMethod: _method, ...rest }: Partial<Editable>): Partial<Editable> {
  return rest;
}
