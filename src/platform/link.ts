// Our side of a connection to a shop platform: the mirror, the ledger, and what its processes share.
import { type ConnectorState, connectorState } from "../db/connector-state.ts";
import { entriesOf, insertTask } from "../db/ledger.ts";
import type { DeskStore } from "../db/store.ts";
import type { LiveRecords } from "../import/source.ts";
import { GuichetError, type Locale } from "../runtime/index.ts";
import type { ShopRecords } from "../shop/data.ts";
import type { LedgerEntry } from "../shop/entry.ts";
import type { Currency } from "../shop/money.ts";
import type { StaffTask } from "../shop/records.ts";

export interface Link {
  /** The connector's. */
  name: string;
  /** The platform's name, as staff read it. */
  title: string;
  data: ShopRecords;
  state: ConnectorState;
  /** Of the notes that staff read on the platform. */
  staffLanguage: Locale;
  now(): number;
  entriesOf(orderIds: string[]): Promise<LedgerEntry[]>;
  /** The shop's, once it is sure that this database mirrors no other shop. */
  currency(): Promise<Currency>;
  /** Imports records into the mirror. With no list at all, it only checks that the shop's currency can be imported. */
  publish(records: Omit<LiveRecords, "currency">): Promise<void>;
  /** Does nothing if a task has that id already. */
  askStaff(task: StaffTask): Promise<void>;
  /** Set during a sync. */
  warn?(warning: string): void;
}

interface LinkOptions extends Pick<Link, "name" | "title" | "staffLanguage" | "now"> {
  store: DeskStore;
  shop(): Promise<{ id: string; currency: Currency }>;
}

export function linkTo({ store, shop, ...given }: LinkOptions): Link {
  const state = connectorState(store.database);
  /** Kept only once the database is tied to it, since until then the owner may still connect another. */
  let mirrored: { id: string; currency: Currency } | undefined;

  async function checkedShop() {
    if (mirrored) return mirrored;
    const [found, tied] = [await shop(), await mirroredShop(store)];
    if (!tied) return found;
    // Two shops' customers would share ids, and so see each other's orders.
    if (tied.platform !== given.name || tied.id !== found.id)
      throw new GuichetError("bad_setting", `this database mirrors ${tied.id} (${tied.platform}), and not ${found.id}`);
    mirrored = found;
    return found;
  }

  return {
    ...given,
    data: store.data,
    state,
    entriesOf: (orderIds) => entriesOf(store.database.sql, "order_id", orderIds),
    askStaff: (task) => store.database.write([], (tx) => insertTask(tx, task)),
    currency: async () => (await checkedShop()).currency,
    async publish(records) {
      const lists = Object.values(records);
      if (lists.length > 0 && lists.every((list) => list.length === 0)) return;
      const found = await checkedShop();
      // A command that only looks at how the connection stands need not load the importer.
      const { importLive } = await import("../import/import.ts");
      const { warnings } = await importLive(store, given.title, { ...records, currency: found.currency });
      for (const warning of warnings) this.warn?.(warning);
      if (!mirrored) await state.remember(`${given.name} shop`, found.id);
      mirrored = found;
    },
  };
}

/** The shop whose records a platform has brought into this database, if any has. */
export async function mirroredShop({ database }: DeskStore): Promise<{ platform: string; id: string } | undefined> {
  const rows = await database.sql.selectFrom("connector_state").selectAll().where("name", "like", "% shop").execute();
  const row = rows.find(({ name }) => /^\S+ shop$/.test(name));
  return row && { platform: row.name.replace(/ shop$/, ""), id: String(JSON.parse(row.value)) };
}
