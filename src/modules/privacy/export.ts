// All that erasing a customer would remove, as one document.

import { mapInSteps } from "../../base/steps.ts";
import { iso } from "../../base/time.ts";
import { entriesOf } from "../../db/ledger.ts";
import type { Desk } from "../../desk/desk.ts";
import { traceOf } from "../../desk/trace.ts";
import { writeEntry } from "../../import/shop-file/ledger.ts";
import { writeCustomer, writeOrder } from "../../import/shop-file/write.ts";
import { GuichetError } from "../../runtime/index.ts";
import { addressesGivenIn, conversationsOf, identify } from "./personal-data.ts";

const MAX_ORDERS = 30_000;
/** The document is built in memory. */
const MAX_FILE_BYTES = 100 * 1024 * 1024;

export async function customerExport(desk: Desk, id: string) {
  const { data, database } = desk.store;
  const currency = await data.currency();
  const identity = await identify(desk, id);
  const { ids } = identity;

  const records = [];
  const orders = [];
  for (const filedUnder of ids) {
    const record = await data.customer(filedUnder);
    if (record) records.push(writeCustomer(record, currency));
    const own = await data.ordersOf(filedUnder, desk.now(), MAX_ORDERS);
    orders.push(...(await mapInSteps(own, (order) => writeOrder(order, currency))));
  }
  const ledger = (await entriesOf(database.sql, "customer_id", ids)).map((entry) => writeEntry(entry, currency));
  const room = { bytes: MAX_FILE_BYTES };
  const theirs = await conversationsOf(database.sql, identity);
  const conversations = await mapInSteps(theirs, (conversation) => wholeConversation(desk, conversation, room));
  const added: Record<string, unknown[]> = {};
  for (const module of desk.modules) Object.assign(added, await module.export?.customer?.(ids, desk));

  if ([records, orders, ledger, conversations, ...Object.values(added)].every(({ length }) => length === 0))
    throw new GuichetError("not_found", "nothing is stored about that customer");
  const [customer = null, recordUnderEmail = null] = records;
  return {
    exported_at: iso(desk.now()),
    currency,
    customer,
    record_under_email: recordUnderEmail,
    orders,
    ledger,
    conversations,
    ...added,
  };
}

async function wholeConversation(desk: Desk, id: string, room: { bytes: number }) {
  const { store, config } = desk;
  const steps = await traceOf(await store.read(id), config.prices);
  const added = {};
  for (const module of desk.modules) Object.assign(added, await module.export?.conversation?.(id, desk, room));
  return {
    id,
    ...added,
    addresses_given: await addressesGivenIn(desk, id),
    trace: steps.map(({ at, label, detail }) => ({ at: iso(at), label, detail })),
  };
}
