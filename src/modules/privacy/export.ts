// All that erasing a customer would remove, as one document.
import type { Desk } from "../../desk/desk.ts";
import { traceOf } from "../../desk/trace.ts";
import { writeEntry } from "../../import/shop-file/ledger.ts";
import { writeCustomer, writeOrder } from "../../import/shop-file/write.ts";
import { GuichetError } from "../../runtime/index.ts";
import { iso } from "../../server/turns.ts";
import { conversationJson } from "../inbox/conversation-routes.ts";

const MAX_ORDERS = 30_000;

export async function customerExport(desk: Desk, id: string) {
  const { data, staff } = desk.store;
  const currency = await data.currency();
  const theirs = await staff.customers.personalData(id);

  const records = [];
  const orders = [];
  for (const filedUnder of theirs.ids) {
    const record = await data.customer(filedUnder);
    if (record) records.push(writeCustomer(record, currency));
    for (const order of await data.ordersOf(filedUnder, desk.now(), MAX_ORDERS))
      orders.push(writeOrder(order, currency));
  }
  const ledger = theirs.ledger.map((entry) => writeEntry(entry, currency));
  const conversations = [];
  for (const conversation of theirs.conversations) conversations.push(await wholeConversation(desk, conversation));

  if (records.length + orders.length + ledger.length + conversations.length === 0)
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
  };
}

async function wholeConversation(desk: Desk, id: string) {
  const { store, config } = desk;
  const steps = await traceOf(await store.read(id), config.prices);
  return {
    ...(await conversationJson(desk, id)),
    addresses_given: await store.staff.customers.addressesGivenIn(id),
    trace: steps.map(({ at, label, detail }) => ({ at: iso(at), label, detail })),
  };
}
