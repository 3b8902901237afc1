// A remedy for goods that are damaged, wrong, missing or lost. Nothing is sent back, so each unit gets only one.

import { DAY_MS } from "../../base/time.ts";
import type { Goods, LedgerEntry, StockMove } from "../entry.ts";
import { refundable } from "../ledger.ts";
import { LOST_WAITS } from "../policy.ts";
import { isUnshipped, type Problem, type Product, type Remedy } from "../records.ts";
import { mayRefundDelivery } from "../remedied.ts";
import { departureOf, expectedAt, windowOf } from "./delivery.ts";
import { costOf, mergedItems } from "./goods.ts";
import { type Item, onHand, productsBySku } from "./order.ts";
import { whyNothingLeft } from "./refund.ts";
import { cappedRefund, hasUnpaidChange } from "./return.ts";
import type { Doubt, Situation } from "./situation.ts";
import { isShipmentUnknown, openUnits, refuseUnits, takeUnits, type Units } from "./units.ts";

/** The customer's claims count towards `max_claims` for this long. */
export const CLAIM_MEMORY_MS = 365 * DAY_MS;

export type ClaimRequest = { problem: Problem; remedy: Remedy; items: readonly Item[] };

export interface ClaimEvidence {
  products: readonly Product[];
  /** The ids of the images that the customer has sent in this conversation. */
  photos: readonly string[];
  /** The customer's claims within `CLAIM_MEMORY_MS`, on any order. */
  earlier: readonly LedgerEntry[];
}

export type Claim = {
  goods: Goods[];
  /** The stock that a replacement takes. */
  stock: StockMove[];
  /** What is refunded, and the part of it that paid for delivery. */
  amount: number;
  shipping: number;
  /** Some of the units have not left, and staff must keep them from leaving. */
  stopsGoods: boolean;
  needsPhoto: boolean;
};

export function decideClaim(situation: Situation, request: ClaimRequest, evidence: ClaimEvidence) {
  const { order, policy } = situation;
  const { problem, remedy } = request;
  const rules = policy.problems[problem];
  if (!rules) return "problem_not_covered";
  if (!rules.remedies.includes(remedy)) return remedy === "refund" ? "only_replaced" : "only_refunded";
  if (order.status === "cancelled") return "order_cancelled";
  if (isUnshipped(order)) return "not_shipped_yet";
  if (hasUnpaidChange(order)) return "payment_outstanding";

  const items = mergedItems(request.items);
  const units = openUnits(order);
  const badItems = refuseUnits(order, units, items);
  if (badItems) return badItems === "quantity_exceeded" ? "already_claimed" : badItems;
  // What is missed is first of all what has not been sent.
  const { goods, taken, rest } = takeUnits(
    problem === "missing" ? units.toReversed() : units,
    items,
    evidence.products,
  );
  const stopsGoods = taken.some(({ hasLeft }) => !hasLeft);
  if (stopsGoods && (problem !== "missing" || remedy !== "refund")) return "still_to_come";

  const isAboutAParcel = taken.some(({ hasLeft }) => hasLeft);
  const timing = isAboutAParcel ? judgeTiming(situation, problem, rest) : {};
  if (typeof timing === "string" || "lostAt" in timing) return timing;
  const terms =
    remedy === "replace" ? replacementOf(situation, goods, evidence) : refundOf(situation, problem, taken, rest);
  if (typeof terms === "string") return terms;
  // This comes last, so that nobody is asked for a photo in vain.
  const needsPhoto = rules.photo && isAboutAParcel;
  if (needsPhoto && unusedPhotos(order.id, evidence).length === 0) return "photo_needed";

  const approval = timing.approval ?? (isShipmentUnknown(order) ? "shipment_unknown" : undefined);
  return {
    goods,
    stopsGoods,
    needsPhoto,
    ...terms,
    approval: approval ?? pastClaimLimit(situation, evidence.earlier),
  } satisfies Claim & Doubt;
}

export function pastClaimLimit({ policy }: Situation, earlier: readonly LedgerEntry[]): "claim_limit" | undefined {
  return earlier.length >= policy.problems.max_claims ? "claim_limit" : undefined;
}

/** A photo backs the claims of one order only, and this order's own come first. Code does not look at what it shows. */
export function unusedPhotos(orderId: string, { photos, earlier }: Omit<ClaimEvidence, "products">): string[] {
  const orderOf = (id: string) => earlier.find((claim) => claim.photos?.includes(id))?.orderId;
  return [...photos.filter((id) => orderOf(id) === orderId), ...photos.filter((id) => orderOf(id) === undefined)];
}

function judgeTiming(situation: Situation, problem: Problem, rest: readonly Units[]) {
  const { order, policy, now } = situation;
  const isDelivered = order.status === "delivered" || order.deliveredAt !== null;
  const days = policy.problems[problem]?.within_days ?? null;
  const lostAt = lostAtOf(situation);
  const isLost = lostAt !== undefined && now >= lostAt;

  if (problem === "lost") {
    if (lostAt === undefined) return doubt("delivery_date_unknown");
    if (!isLost) return { lostAt };
    // A parcel that never came is owed however late it is missed, but many shops' files never say that one has come.
    if (!isDelivered) return doubt(days !== null && now - lostAt > days * DAY_MS ? "old_order" : undefined);
  }
  // Calling the whole parcel missing must not get round the wait for a lost one.
  const hasNothingCome = problem === "missing" && !rest.some(({ hasLeft }) => hasLeft);
  if (hasNothingCome && !isDelivered && !isLost) return doubt("may_be_on_its_way");

  const window = windowOf(order, days, now);
  if (window !== "closed") return doubt(window === "unknown" ? "delivery_date_unknown" : undefined);
  const { warranty_days: warranty } = policy.problems;
  const isUnderWarranty = problem === "damaged" && warranty !== undefined && windowOf(order, warranty, now) === "open";
  return isUnderWarranty ? doubt("warranty") : "claim_window_closed";
}

function doubt(approval: Doubt["approval"]): Doubt {
  return { approval };
}

/** From when a parcel that has not come counts as lost. Undefined if the order lacks the date that this runs from. */
export function lostAtOf({ order, policy }: Pick<Situation, "order" | "policy">): number | undefined {
  const waits = policy.problems.lost ?? LOST_WAITS;
  if (order.deliveredAt !== null) return order.deliveredAt + waits.wait_days_if_delivered * DAY_MS;
  if (order.status === "delivered") return undefined;
  const dueAt = expectedAt(order, policy) ?? departureOf(order, policy);
  return dueAt === undefined ? undefined : dueAt + waits.wait_days * DAY_MS;
}

function replacementOf(
  { order }: Situation,
  goods: readonly (Goods & { value: number })[],
  { products }: ClaimEvidence,
) {
  const value = goods.reduce((total, it) => total + it.value, 0);
  // Goods that have been refunded are not replaced as well.
  if (value > refundable(order)) return refundable(order) === 0 ? whyNothingLeft(order) : "partly_refunded";
  const catalogue = productsBySku(products);
  const stock: StockMove[] = [];
  for (const { sku, quantity } of goods) {
    const product = catalogue.get(sku);
    if (!product || onHand(product) < quantity) return "replacement_unavailable";
    stock.push({ sku: product.sku, change: -quantity });
  }
  return { stock, amount: 0, shipping: 0 };
}

function refundOf({ order }: Situation, problem: Problem, taken: readonly Units[], rest: readonly Units[]) {
  if (refundable(order) === 0) return whyNothingLeft(order);
  const wasNeverDelivered = problem === "lost" && rest.length === 0 && order.replaced === 0;
  const delivery = wasNeverDelivered && mayRefundDelivery(order) ? order.shipping : 0;
  const amount = cappedRefund(order, costOf(taken) + delivery);
  if (typeof amount === "string") return amount;
  if (amount === 0) return "nothing_to_refund";
  return { stock: [], amount, shipping: Math.max(0, amount - costOf(taken)) };
}
