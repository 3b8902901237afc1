import type { OrderPatch } from "../../../import/source.ts";
import { type Identity, sortOrders, updatesOn } from "../../../platform/sync/orders.ts";
import { countUnits } from "../../../platform/sync/units.ts";
import type { LedgerEntry } from "../../../shop/entry.ts";
import type { PresentOrder } from "../../../shop/ledger.ts";
import { type Currency, MAX_AMOUNT, sum } from "../../../shop/money.ts";
import { orderKey } from "../../../shop/records.ts";
import type { TaskUpdate } from "../../../shop/tasks/connector.ts";
import { quoted } from "../api.ts";
import { type Connection, NAME } from "../connection.ts";
import { gid, isGid, isShopifyCustomer, numberOf } from "../ids.ts";
import { amountIn, minorUnits } from "../money.ts";
import { ONE_DRAFT, ONE_ORDER, ORDERS, type OrderNode } from "../queries.ts";
import { cancelsUnits } from "../requests.ts";
import { readLines } from "./lines.ts";
import { orderRecord } from "./order-record.ts";
import { refundOf, refundReport } from "./payments.ts";
import { readRemovals } from "./removals.ts";

const MAX_HITS = 3;

export async function importOrders(shopify: Connection, all: OrderNode[]): Promise<TaskUpdate[]> {
  const shopCurrency = await shopify.currency();
  const nodes = all.filter(({ name, currencyCode }) => {
    if (currencyCode !== shopCurrency) shopify.warn?.(`${name} is left out: the shop was in ${currencyCode} then`);
    return currencyCode === shopCurrency;
  });
  const { byId, namesakes, updates } = await sortOrders(shopify, nodes, identityOf);
  // An entry is booked before Shopify hears of it, so all of ours that these orders show are among these.
  const entries = await shopify.entriesOf([...byId.keys()]);
  const foreign = [...byId].flatMap(([id, node]) => (node.presentmentCurrencyCode === shopCurrency ? [] : id));
  const holds = await shopify.holdsOn(foreign);

  const orders: OrderPatch[] = [];
  for (const [id, node] of byId) {
    const ours = entries.filter(({ orderId }) => orderId === id);
    const currency = currencyOf(node, [...ours, ...holds.filter(({ order_id }) => order_id === id)]);
    const lineNodes = await readLines(shopify, node, ours);
    const removals = await readRemovals(shopify, node, lineNodes, ours);
    const { ref, isCancelled } = identityOf(node);
    const refundIdOf = (entry: LedgerEntry) => refundOf(node, entry)?.id;
    const lines = countUnits(lineNodes, { isCancelled, removals, ours, refundIdOf, cancelsUnits });
    const record = orderRecord(node, { id, currency, lines, ours });
    // The importer would refuse the whole page, and the sync would never get past it.
    if (isTooLarge(record)) shopify.warn?.(`${node.name} is left out: its amounts are too large`);
    else orders.push(record);
    // A draft becomes an order only when it is paid.
    const payment = amountIn(node.currencyCode, node, node.totalReceivedSet);
    const news = { ref, isCancelled, payment, refundReport: (entry: LedgerEntry) => refundReport(node, entry) };
    updates.push(...updatesOn(shopify, ours, news));
  }
  await shopify.publish({ orders });
  return namesakes.length > 0 ? [...updates, ...(await importOrders(shopify, namesakes))] : updates;
}

/** A draft passes its tags on to its order, and customers cannot set one. */
function identityOf({ id, name, customer, tags, totalPriceSet, currencyCode, cancelledAt }: OrderNode): Identity {
  return {
    ref: id,
    number: name,
    customerId: customer ? numberOf(customer.id) : null,
    marks: tags,
    total: minorUnits(totalPriceSet.shopMoney.amount, currencyCode),
    isCancelled: Boolean(cancelledAt),
  };
}

/** The one that the customer paid, unless something is already booked or held on the order in the shop's. */
function currencyOf(node: OrderNode, booked: { currency?: Currency | null }[]): Currency {
  const isBookedInShopCurrency = booked.length > 0 && booked.every(({ currency }) => !currency);
  return isBookedInShopCurrency ? node.currencyCode : node.presentmentCurrencyCode;
}

function isTooLarge({ total = 0, shipping = 0, lines = [] }: OrderPatch): boolean {
  return Math.max(total, shipping + sum(lines.map(({ quantity, unitPrice }) => quantity * unitPrice))) > MAX_AMOUNT;
}

/** Reads an order and brings the mirror up to it. Shopify may have deleted it, or hide it for its age. */
export async function refreshOrder(
  shopify: Connection,
  id: string,
): Promise<{ order: OrderNode | null; updates: TaskUpdate[] }> {
  const { order } = await shopify.api.run(ONE_ORDER, { id });
  return { order, updates: order ? await importOrders(shopify, [order]) : [] };
}

export async function refreshOwnOrder(
  shopify: Connection,
  customerId: string,
  typed: string,
  known: PresentOrder | undefined,
): Promise<TaskUpdate[]> {
  if (isGid("Order", known?.paymentRef)) return (await refreshOrder(shopify, known.paymentRef)).updates;
  const sale = known?.entries.find(({ placed }) => placed);
  if (!sale) return importOrders(shopify, await search(shopify, customerId, known?.id ?? typed));
  if (sale.errand?.connector !== NAME || !sale.errand.ref) return [];
  const { draftOrder } = await shopify.api.run(ONE_DRAFT, { id: sale.errand.ref });
  return draftOrder?.order ? (await refreshOrder(shopify, draftOrder.order.id)).updates : [];
}

/** For an order that no webhook has brought yet. The search is loose, so the name and the owner of each hit are checked. */
async function search({ api }: Connection, customerId: string, typed: string): Promise<OrderNode[]> {
  const key = orderKey(typed);
  if (!isShopifyCustomer(customerId) || key === "") return [];
  const query = `customer_id:${customerId} AND (name:${quoted(typed)} OR name:${quoted(key)})`;
  const { page } = await api.run(ORDERS.list, { first: MAX_HITS, query });
  return page.nodes.filter(
    ({ name, customer }) => customer?.id === gid("Customer", customerId) && orderKey(name) === key,
  );
}
