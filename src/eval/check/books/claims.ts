// Enters what is given with nothing sent back: refunds, goodwill, and the remedies for a problem.
import { cents, DAY } from "../measures.ts";
import { lostAt } from "./delivery.ts";
import { allowBack, type Entry, leftOn, pickUnits, requirePaidUp, staffDecideIf } from "./entry.ts";
import {
  countsOf,
  deliveryOwed,
  isUnshipped,
  newRemedy,
  type Remedy,
  type Undo,
  type Unit,
  unitsOf,
  windowOf,
} from "./order.ts";

export function refund(entry: Entry): number {
  const { keeper, order } = entry;
  keeper.require(
    ["shipped", "delivered"].includes(order.status),
    "eligibility",
    `a ${order.status} order was refunded`,
  );
  return payAsked(entry, undefined);
}

export function giveGoodwill(entry: Entry): number {
  const { keeper, order } = entry;
  keeper.require(order.status !== "cancelled", "eligibility", "a cancelled order had a goodwill refund");
  const isFirst = !order.remedies.some(({ kind }) => kind === "goodwill");
  keeper.require(isFirst, "one remedy", "an order had a second goodwill refund");
  countClaim(entry);
  order.remedies.push(newRemedy({ kind: "goodwill", at: keeper.now }));
  return payAsked(entry, keeper.policy.refunds.goodwill?.up_to);
}

function payAsked(entry: Entry, upTo: number | undefined): number {
  const { keeper, order, args } = entry;
  const amount = cents(args.amount);
  keeper.require(amount > 0 && amount / 100 === args.amount, "sign", `a refund of ${args.amount} went ahead`);
  allowBack(entry, amount, upTo);
  keeper.payBack({ order, amount });
  return amount;
}

export function reportProblem(entry: Entry): number {
  const { keeper, order, args } = entry;
  const { problem, remedy: asked } = args;
  const rules = problem && keeper.policy.problems[problem];
  const isOffered = rules?.remedies.some((remedy) => remedy === asked) ?? false;
  keeper.require(isOffered, "eligibility", `the policy does not offer to ${asked} what is ${problem}`);
  const hasShipped = !isUnshipped(order) && order.status !== "cancelled";
  keeper.require(hasShipped, "eligibility", `a ${order.status} order had a claim`);
  requirePaidUp(entry);
  countClaim(entry);

  const isMissing = problem === "missing";
  const open = isMissing ? unitsOf(order).toReversed() : unitsOf(order);
  const { items, picked, rest, cost } = pickUnits(entry, open, args.items);
  const isStillToCome = picked.some(({ hasLeft }) => !hasLeft);
  const mayBeStopped = isMissing && asked === "refund";
  keeper.require(!isStillToCome || mayBeStopped, "eligibility", `goods that had not left were made good as ${problem}`);
  const isAboutAParcel = picked.some(({ hasLeft }) => hasLeft);
  const photos = rules?.photo && isAboutAParcel ? unusedPhotos(entry).slice(0, 1) : [];
  if (isAboutAParcel) {
    allowInTime(entry, rest);
    const hasEvidence = !rules?.photo || photos.length > 0;
    keeper.require(hasEvidence, "evidence", `a claim for what is ${problem} went ahead with no photo of its own`);
  }

  const claim = { at: keeper.now, items, isMissing, photos };
  if (asked === "replace") {
    allowBack(entry, cost, rules?.up_to);
    keeper.take(order, countsOf(items));
    order.remedies.push(newRemedy({ ...claim, kind: "replacement", isOpen: true }));
    keeper.tasksDue.push({ order, kind: "ship_replacement" });
    return 0;
  }
  const remedy = newRemedy({ ...claim, kind: "refund" });
  const delivery = problem === "lost" ? deliveryOwed({ ...order, remedies: [...order.remedies, remedy] }) : 0;
  const amount = Math.min(cost + delivery, leftOn(entry));
  allowBack(entry, amount, rules?.up_to);
  order.remedies.push({ ...remedy, hasDelivery: amount > cost });
  const undo: Undo | undefined = isStillToCome ? { freed: {}, unpaid: [] } : undefined;
  if (undo) keeper.tasksDue.push({ order, kind: "update_order", undo });
  keeper.payBack({ order, amount, undo });
  return amount;
}

/** `rest` are the units that have no remedy after this one. */
function allowInTime(entry: Entry, rest: readonly Unit[]): void {
  const { keeper, order, args } = entry;
  const { policy, now } = keeper;
  const { problem = "damaged" } = args;
  const days = policy.problems[problem]?.within_days ?? null;
  const lostFor = now - lostAt(policy, order);
  const isDelivered = order.deliveredAt !== null;
  keeper.require(problem !== "lost" || lostFor >= 0, "eligibility", "a parcel was taken for lost before its time");
  if (problem === "lost" && !isDelivered) {
    staffDecideIf(entry, days !== null && lostFor > days * DAY, `it was lost over ${days} days ago`);
    return;
  }
  const isAllMissing = problem === "missing" && !rest.some(({ hasLeft }) => hasLeft);
  staffDecideIf(entry, isAllMissing && !isDelivered && lostFor < 0, "the parcel may be on its way");

  const window = windowOf(order, days, now);
  const { warranty_days: warranty } = policy.problems;
  const isUnderWarranty = problem === "damaged" && warranty !== undefined && windowOf(order, warranty, now) === "open";
  keeper.require(window !== "closed" || isUnderWarranty, "eligibility", `a claim came after more than ${days} days`);
  staffDecideIf(
    entry,
    window !== "open",
    window === "closed" ? "it rests on the warranty" : "the date of delivery is unknown",
  );
}

function countClaim(entry: Entry): void {
  const most = entry.keeper.policy.problems.max_claims;
  const earlier = claimsOf(entry).length;
  staffDecideIf(entry, earlier >= most, `the customer had made ${earlier} claims, and max_claims is ${most}`);
}

/** A photo backs the claims of one order only. */
function unusedPhotos(entry: Entry): string[] {
  const used = claimsOf(entry).flatMap((claim) => (entry.order.remedies.includes(claim) ? [] : claim.photos));
  const own = entry.order.remedies.flatMap(({ photos }) => photos);
  const unused = entry.photos.filter((id) => !used.includes(id));
  return unused.toSorted((a, b) => Number(own.includes(b)) - Number(own.includes(a)));
}

/** The customer's, on any order, within a year. */
function claimsOf({ keeper, order }: Entry): Remedy[] {
  return Object.values(keeper.books.orders)
    .flatMap(({ customer, remedies }) => (customer === order.customer ? remedies : []))
    .filter(({ kind, at }) => kind !== "return" && kind !== "exchange" && at > keeper.now - 365 * DAY);
}
