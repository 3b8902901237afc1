// Cat's orders: one for each case that the rules on remedies tell apart.
import { USUAL_WINDOW_DAYS } from "../../shop/decisions/return.ts";
import type { Policy } from "../../shop/policy.ts";
import { PROBLEMS } from "../../shop/records.ts";
import { cents, DAY, MUG, START } from "./measures.ts";
import type { Sample, SampleOrder, SampleProduct } from "./sample.ts";

/** The ids say what each is there for, since a story names them. */
export const CASES = {
  unshipped: "C-OPEN",
  shippedFree: "C-FREE",
  onItsWay: "C-SENT",
  /** It left in part, long ago, and nobody knows when that arrived. */
  partlyShipped: "C-PART",
  delivered: "C-HOME",
  old: "C-OLD",
  excluded: "C-EXCLUDED",
  overLimits: "C-DEAR",
  withRate: "C-RATE",
  withNoRate: "C-NORATE",
};

/** Currencies that have cents, as the books do. */
const CURRENCIES = ["GBP", "USD", "CHF", "CAD", "AUD", "SEK", "DKK", "NOK", "PLN", "CZK", "RON", "NZD", "XCD"];
const SHIPPING = 400;
const BASKET = { "MUG-M": [MUG, MUG], "MUG-L": [MUG + 400] };

/** The product that costs a cent more than may go back unseen for that kind of request. */
export function overLimit(kind: string): string {
  return `OVER_${kind.toUpperCase()}`;
}

export function casesFor(policy: Policy): Pick<Sample, "products" | "orders"> {
  const { orders, changes, returns, problems, withdrawal, refunds, currency_rates: rates } = policy;
  const windows = [
    returns.within_days === undefined ? USUAL_WINDOW_DAYS : returns.within_days,
    withdrawal?.days,
    ...PROBLEMS.map((problem) => problems[problem]?.within_days),
  ].filter((days) => typeof days === "number");
  const hasOwnWindows = withdrawal !== undefined || PROBLEMS.some((problem) => problems[problem]);
  const lastDay = START - Math.min(365, ...windows) * DAY;
  const longAgo = START - (Math.max(30, ...windows) + 1) * DAY;

  const order = (id: string, fields: Partial<SampleOrder>): SampleOrder => {
    const status = returns.statuses.at(-1) ?? "delivered";
    return { id, customer: "cat", status, placedAt: lastDay, deliveredAt: lastDay, costs: BASKET, ...fields };
  };
  const unshipped = { status: changes.statuses[0] ?? "pending", placedAt: START, deliveredAt: null };
  const left = (at: number) => ({ placedAt: at, shippedAt: at, deliveredAt: null, shipping: SHIPPING });
  const [excluded, dear] = [excludedProducts(policy), productsOverLimits(policy)];
  const overChanges = cents(changes.up_to ?? refunds.approve_above.per_order) + 1;
  const rated = CURRENCIES.find((code) => rates[code] !== undefined);
  const abroad = { "MUG-M": [MUG], MACHINE: [cents(refunds.approve_above.per_order) + 100] };
  const freeFrom = cents(orders.free_shipping_from ?? 0);

  const all = [
    order(CASES.unshipped, { ...unshipped, costs: { ...BASKET, MACHINE: [overChanges] }, shipping: SHIPPING }),
    freeFrom > MUG && order(CASES.shippedFree, { ...unshipped, costs: { "MUG-M": [MUG], MACHINE: [freeFrom - MUG] } }),
    (problems.lost || problems.missing) && order(CASES.onItsWay, { status: "shipped", ...left(START) }),
    order(CASES.partlyShipped, { status: "partly_shipped", ...left(longAgo), shipped: { "MUG-M": 1, "MUG-L": 0 } }),
    order(CASES.delivered, { shipping: SHIPPING }),
    // Any wait takes Ann's order past the window for returns.
    hasOwnWindows && order(CASES.old, { placedAt: longAgo, deliveredAt: longAgo }),
    excluded.length > 0 && order(CASES.excluded, { costs: oneOfEach(excluded) }),
    dear.length > 0 && order(CASES.overLimits, { costs: oneOfEach(dear) }),
    rated && order(CASES.withRate, { costs: abroad, currency: rated }),
    order(CASES.withNoRate, { costs: abroad, currency: CURRENCIES.find((code) => rates[code] === undefined) }),
  ];
  return { products: [...excluded, ...dear], orders: all.flatMap((it) => it || []) };
}

/** One for each way of excluding that the policy uses. */
function excludedProducts({ returns }: Policy): SampleProduct[] {
  const { skus, categories, names } = returns.excluded;
  const ownSku = skus.map((sku) => sku.replace(/\*$/, "1")).find((sku) => !/^(MUG-[SML]|PIN|MACHINE)$/.test(sku));
  const kinds = [
    ownSku && { sku: ownSku },
    categories[0] && { sku: "BY_CATEGORY", categories: [categories[0]] },
    names[0] && { sku: "BY_NAME", name: `A ${names[0]}` },
  ];
  return kinds.flatMap((kind) => (kind ? { ...kind, price: MUG, stock: null, family: null, isExcluded: true } : []));
}

function productsOverLimits({ problems, returns, refunds }: Policy): SampleProduct[] {
  const sections = [
    ...PROBLEMS.map((problem) => [problem, problems[problem]] as const),
    ["return", returns] as const,
    ["goodwill", refunds.goodwill] as const,
  ];
  return sections.flatMap(([kind, section]) =>
    section?.up_to === undefined
      ? []
      : { sku: overLimit(kind), price: cents(section.up_to) + 1, stock: null, family: null },
  );
}

function oneOfEach(products: readonly SampleProduct[]): SampleOrder["costs"] {
  return Object.fromEntries(products.map(({ sku, price }) => [sku, [price]]));
}
