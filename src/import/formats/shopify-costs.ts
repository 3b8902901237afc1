// What each line of a Shopify order cost, and so what a return of it gives back. Nothing here reads a file.
import { sum } from "../../shop/money.ts";
import { share } from "./share.ts";

export type Item = {
  /** Quantity times price, less the line's own discount. */
  worth: number;
  discount: number;
  isTaxable: boolean;
  /** A tip, or another line that is known not to be goods. */
  isCharge: boolean;
  /** It has no SKU and needs no shipping, like a fee but also like a gift card. */
  mayBeCharge: boolean;
  isUnshipped: boolean;
};

export type Totals = {
  subtotal: number;
  /** Every discount together: on lines, on the whole order and on shipping. */
  discount: number;
  shipping: number;
  taxes: number;
  /** The sum of the order's tax rates, or 0 if their names do not give them. */
  taxRate: number;
  duties: number;
  total: number;
};

/** What does not add up. The costs are then the lowest that the figures allow. */
type Gap = "subtotal" | "total" | "tax_rates";

type Costs = { lines: { cost: number; isCharge: boolean }[]; shipping: number; gaps: Gap[] };

export function shopifyCosts(items: Item[], totals: Totals): Costs {
  const explained = explainSubtotal(items, totals);
  const isCounted = explained ?? ((item: Item) => !item.isCharge);
  const worths = items.map((item) => (isCounted(item) ? item.worth : 0));
  const nets = share(Math.min(totals.subtotal, sum(worths), totals.total), worths);
  // A line that the subtotal leaves out is either a charge, paid on top of it, or goods that an edit removed.
  const isPaidOnTop = (item: Item) => !isCounted(item) && (item.isCharge || item.mayBeCharge);
  const charges = items.map((item) => (isPaidOnTop(item) ? item.worth : 0));
  const taxed = nets.map((net, index) => (items[index]?.isTaxable ? net : 0));

  const rest = totals.total - totals.subtotal - sum(charges) - totals.duties;
  const discountOnGoods = sum(items.map((item) => item.discount)) + sum(worths) - sum(nets);
  const extras = explainRest(rest, totals, totals.discount - discountOnGoods);
  const { shipping, addedTax } = extras ?? cautiousRest(rest, totals, sum(taxed));
  const taxAtFullRate = Math.round(sum(taxed) * totals.taxRate);
  const isTaxSplit = sum(taxed) === 0 || (shipping > 0 && totals.taxRate > 0);
  const goodsTax = isTaxSplit ? Math.min(addedTax, taxAtFullRate) : addedTax;
  const lineTaxes = share(goodsTax, taxed);

  // Each line's tax is rounded, so their sum may be a cent a line short of the full rate.
  const hasMixedRates = goodsTax > 0 && taxed.filter(Boolean).length > 1 && goodsTax < taxAtFullRate - items.length;
  const gaps: Gap[] = [];
  if (!explained) gaps.push("subtotal");
  else if (!extras) gaps.push("total");
  else if (hasMixedRates) gaps.push("tax_rates");
  return {
    lines: charges.map((charge, index) => ({
      cost: charge + (nets[index] ?? 0) + (lineTaxes[index] ?? 0),
      isCharge: charge > 0,
    })),
    shipping: shipping + addedTax - goodsTax,
    gaps,
  };
}

/** Which lines the subtotal may count, the likeliest first. Shopify leaves out tips, and lines removed by an edit. */
const COUNTED: ((item: Item) => boolean)[] = [
  (item) => !item.isCharge,
  () => true,
  (item) => !item.isCharge && !item.mayBeCharge,
  (item) => !item.isCharge && !item.isUnshipped,
];

/** The lines that, less the order's discount, make the subtotal. */
function explainSubtotal(items: Item[], { subtotal, discount, shipping }: Totals) {
  const beyondLines = discount - sum(items.map((item) => item.discount));
  const discounts = [0, discount, beyondLines, beyondLines - shipping].filter((amount) => amount >= 0);
  return COUNTED.find((isCounted) => {
    const worth = sum(items.filter(isCounted).map((item) => item.worth));
    return discounts.includes(worth - subtotal);
  });
}

type Extras = { shipping: number; addedTax: number };

/** The rest of the total is shipping, perhaps discounted, plus the tax unless the prices had it in them. */
function explainRest(rest: number, { shipping, taxes }: Totals, shippingDiscount: number): Extras | undefined {
  const charged =
    shippingDiscount > 0 && shippingDiscount <= shipping ? [shipping - shippingDiscount, shipping] : [shipping];
  return charged
    .flatMap((shipping) => [0, taxes].map((addedTax) => ({ shipping, addedTax })))
    .find((extras) => extras.shipping + extras.addedTax === rest);
}

/** For a total that the columns do not explain. Tax counts as added only if it matches the stated rate. */
function cautiousRest(rest: number, { shipping, taxes, taxRate }: Totals, taxed: number): Extras {
  const isAtRate = [taxed, taxed + shipping].some((base) => Math.abs(base * taxRate - taxes) <= 2);
  const addedTax = isAtRate && rest >= taxes ? taxes : 0;
  return { shipping: Math.max(0, Math.min(shipping, rest - addedTax)), addedTax };
}
