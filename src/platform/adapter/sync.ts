// A platform's feeds, as the walk and the refreshes need them.
import { serialQueue } from "../../base/queues.ts";
import type { Desk } from "../../desk/desk.ts";
import type { SyncRequest } from "../../desk/module.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { TaskUpdate } from "../../shop/tasks/connector.ts";
import type { Feed, RecordRef } from "../platform.ts";
import type { PlatformProduct } from "../records.ts";
import { familiesOnSale } from "../sync/catalogue.ts";
import { catchUp, type Listing } from "../sync/catch-up.ts";
import type { Refresher } from "../sync/refresh.ts";
import { accountOf, importCustomers, importProducts, refreshCustomer, refreshProducts, refsOf } from "./catalogue.ts";
import { type Connection, refIn } from "./connection.ts";
import { importOrders, refreshNamedOrder, refreshOwnOrder } from "./orders.ts";
import { checked, pageSchema } from "./schemas.ts";

type Import<Record> = (link: Connection, records: Record[]) => Promise<TaskUpdate[]> | Promise<void>;

export function sync(base: Connection, desk: Desk, request: SyncRequest): Promise<void> {
  const link = { ...base, warn: request.onWarning };
  const { products, customers, orders } = link.platform;
  const seen = new Set<string>();

  function listing<Record>(kind: Listing["kind"], feed: Feed<Record>, importAll: Import<Record>): Listing {
    return {
      kind,
      async importPage(query) {
        const page = await feed.list({ ...query, signal: request.signal });
        const { records, next, total } = checked(pageSchema, page, `a page of ${kind}`);
        return { read: records.length, next, total, updates: await importGood(link, records, importAll) };
      },
    };
  }

  /** What this process has not seen was deleted, or was listed before a restart. Reading it again tells which. */
  async function retireDeleted(): Promise<void> {
    const refs = (await familiesOnSale(link)).flatMap((family) => refIn(link, family) ?? []);
    for (const ref of refs.filter((it) => !seen.has(it))) {
      request.signal?.throwIfAborted();
      await importGood(link, [ref], async (_, refs) => void (await refreshProducts(link, refs)));
    }
  }

  const importSeen: Import<PlatformProduct> = async (_, page) => {
    await importProducts(link, page);
    for (const { ref } of page) seen.add(ref);
  };
  const listings = [
    { ...listing("products", products, importSeen), isReadWholeDaily: true, retireDeleted },
    { ...listing("customers", customers, importCustomers), isReadWholeDaily: true },
    listing("orders", orders, importOrders),
  ];
  return catchUp(link, listings, desk, request);
}

/** A record that cannot be imported is left out with a warning, or the sync would never get past its page. */
async function importGood<Record>(
  link: Connection,
  records: Record[],
  importAll: Import<Record>,
): Promise<TaskUpdate[]> {
  try {
    return (await importAll(link, records)) ?? [];
  } catch (error) {
    if (!(error instanceof GuichetError && error.code === "bad_input")) throw error;
    // This throws if no record at all could be imported, as when the shop's currency is another than the mirror's.
    await link.publish({});
    const updates: TaskUpdate[] = [];
    if (records.length === 1) link.warn?.(`a record of ${link.title} is left out: ${error.message}`);
    else for (const record of records) updates.push(...(await importGood(link, [record], importAll)));
    return updates;
  }
}

/** Unlike orders, products and customers have no version in the mirror, so one reading must not overtake another. */
export function recordRefresher(): (link: Connection, record: RecordRef) => Promise<TaskUpdate[]> {
  const inTurn = serialQueue();
  return async (link, { kind, ref }) => {
    if (kind === "order") return refreshNamedOrder(link, ref);
    await inTurn<unknown>(() => (kind === "product" ? refreshProducts(link, [ref]) : refreshCustomer(link, ref)));
    return [];
  };
}

export function refresherOf(connection: () => Connection): Refresher {
  return {
    order: (_customerId, typed, known) => refreshOwnOrder(connection(), typed, known),
    async basket(customerId, products) {
      const link = connection();
      const account = await accountOf(link, customerId);
      if (account) await importCustomers(link, [account]);
      await refreshProducts(link, refsOf(link, products));
    },
  };
}
