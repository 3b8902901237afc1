// One of a platform's orders as the mirror keeps it. Nothing here reads or writes.
import { parseHttpUrl } from "../../base/url.ts";
import type { OrderPatch } from "../../import/source.ts";
import { fraction, unitsIn } from "../../shop/decisions/goods.ts";
import type { LedgerEntry } from "../../shop/entry.ts";
import type { Address, OrderLine } from "../../shop/records.ts";
import type { Link } from "../link.ts";
import type { PlatformLine, PlatformOrder } from "../records.ts";
import { type Counted, countUnits, type Line, type Removal } from "../sync/units.ts";
import { personOf } from "./catalogue.ts";
import { customerIdOf, idFor } from "./connection.ts";
import { madeFor, paidBack, refundedElsewhere, refundOf } from "./refunds.ts";

export type ReadLine = PlatformLine & Line;

/** `id` is its number, unless it was placed in chat. `ours` are its entries in the ledger. */
export function orderRecord(link: Link, order: PlatformOrder, id: string, ours: readonly LedgerEntry[]): OrderPatch {
  const { number, status, currency, total, shipping, paid, placedAt, address, parcels = [] } = order;
  const customerId = customerIdOf(order.customer);
  const lines = countUnits(linesOf(order, ours), {
    isCancelled: status === "cancelled",
    removals: removalsOf(link, order, ours),
    ours,
    refundIdOf: (entry) => refundOf(link, order, entry)?.ref,
  });
  return {
    id,
    alias: id === number ? undefined : number,
    asOf: order.updatedAt,
    restatesRefunds: true,
    ...(customerId === null ? { customerId } : { buyer: personOf(customerId, order.customer) }),
    status,
    currency,
    total,
    shipping,
    paid,
    refunded: refundedElsewhere(link, order, ours),
    leavesOutRefundsBy: link.name,
    placedAt,
    shippedAt: order.shippedAt ?? null,
    deliveredAt: order.deliveredAt ?? null,
    paymentRef: idFor(link, order.ref),
    isRefundedByHand: order.isRefundedByHand || null,
    paymentMethod: null,
    address: addressRecord(address),
    parcels: parcels.map(({ number, carrier, url }) => ({
      number,
      carrier,
      url: url && parseHttpUrl(url) ? url : null,
    })),
    lines: lines.filter(({ quantity }) => quantity > 0).map((line) => lineRecord(order, line)),
  };
}

/** A line that the ledger knows by an earlier SKU keeps that one, or units that have gone back could be returned again. */
export function linesOf(order: PlatformOrder, ours: readonly LedgerEntry[]): ReadLine[] {
  const booked = ours.flatMap(({ goods = [] }) => goods);
  const outdated = booked.filter(({ sku }) => !order.lines.some((line) => line.sku === sku));
  const refunded = paidBack(order).flatMap(({ items = [] }) => items);
  return order.lines.map((line) => {
    const isKnown = booked.some(({ sku }) => sku !== null && sku === line.sku);
    // The ledger may have added the variant's options to the name.
    const earlier = isKnown
      ? undefined
      : outdated.find(({ name }) => name === line.name || name.startsWith(`${line.name} (`));
    return {
      ...line,
      id: line.ref,
      sku: earlier ? earlier.sku : line.sku,
      currentQuantity: Math.max(0, line.quantity - unitsIn(refunded.filter((it) => it.line === line.ref))),
      unfulfilledQuantity: Math.max(0, line.quantity - (line.shipped ?? line.quantity)),
    };
  });
}

/** Its fields are named one by one, since the platform's own object may have more. */
export function addressRecord(address: Address | null): Address | null {
  if (!address) return null;
  const { line1, line2, city, region, postalCode, country } = address;
  return { line1, line2, city, region, postalCode, country };
}

/** A return that Guichet asked for is left out, since the ledger has its units. */
function removalsOf(link: Link, order: PlatformOrder, ours: readonly LedgerEntry[]): Removal[] {
  const { returns = [] } = order;
  const asked = ours.map((entry) => (entry.kind === "return" ? madeFor(link, entry, returns) : undefined));
  const others = returns.filter((it) => it.status !== "declined" && !asked.includes(it));
  const origins = [
    ...paidBack(order).map(({ ref, at, items = [] }) => ({ items, origin: { at, refundId: ref } })),
    ...others.map(({ ref, at, items }) => ({ items, origin: { at, returnId: ref } })),
  ];
  return origins.flatMap(({ items, origin }) =>
    items.map(({ line, quantity }) => ({ ...origin, lineId: line, quantity, hadLeft: true })),
  );
}

function lineRecord({ status }: PlatformOrder, { line, quantity, unshipped }: Counted<ReadLine>): OrderLine {
  const { sku, name, unitPrice } = line;
  const record = { sku, name, quantity, unitPrice, cost: fraction(line.cost, quantity, line.quantity) };
  return status === "partly_shipped" && unshipped > 0 ? { ...record, shipped: quantity - unshipped } : record;
}
