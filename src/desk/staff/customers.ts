// Customers as staff look them up, and all that the desk holds about one.
import type { LedgerEntry } from "../../shop/ledger.ts";
import type { Page, Paging } from "./paging.ts";

/** A customer whom the shop's files do not know has an id and nothing else. */
export interface Person {
  id: string;
  name: string | null;
  email: string | null;
}

export interface CustomerStore {
  /** By id. `search` is part of a name or an address, or the whole id of a customer or of one of their orders. */
  list(search: string | undefined, paging: Paging): Promise<Page<Person>>;
  personalData(id: string): Promise<PersonalData>;
  /** The e-mail addresses that a guest left for a reply, or gave to sign in. */
  addressesGivenIn(conversation: string): Promise<string[]>;
}

/** What an export shows of a customer, and an erasure removes. */
export interface PersonalData {
  /** The customer ids under which their records and orders are filed, their own first. */
  ids: string[];
  conversations: string[];
  ledger: LedgerEntry[];
}

/** How many records an erasure deleted, and how many it kept without the person in them. */
export interface Erasure {
  customers: number;
  conversations: number;
  anonymisedOrders: number;
  anonymisedEntries: number;
}

export interface ErasureStore {
  /** All at once or not at all. */
  eraseCustomer(id: string): Promise<Erasure>;
  /** False if there is no such conversation. */
  eraseConversation(id: string): Promise<boolean>;
  /** Erases up to `limit` conversations that have been quiet since then and wait for nobody. Returns how many. */
  eraseQuiet(since: number, limit: number): Promise<number>;
  /** Removes the bytes of what has been erased from a SQLite file. If this throws, the next call tries again. */
  scrub(): Promise<void>;
}
