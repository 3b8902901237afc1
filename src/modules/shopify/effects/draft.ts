// An order placed in chat is a draft in Shopify, paid on its invoice page. Staff keep the task of collecting, in case it is not.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Report, Work } from "../../../shop/errands/connector.ts";
import { toDecimal } from "../../../shop/money.ts";
import { isUnshipped } from "../../../shop/records.ts";
import { quoted } from "../api.ts";
import { gid, isShopifyCustomer } from "../ids.ts";
import { minorUnits } from "../money.ts";
import { CREATE_DRAFT, DELETE_DRAFT, refusalIn } from "../mutations.ts";
import { DRAFTS, type DraftNode, ONE_CUSTOMER, ONE_DRAFT, ONE_PRODUCT } from "../queries.ts";
import { tagFor } from "../sync/chat-orders.ts";
import { refreshOrder } from "../sync/orders.ts";
import { familiesOf, variantsOf } from "../sync/products.ts";
import { madeUpSku, skuOf } from "../sync/skus.ts";
import { addressInput } from "./address-input.ts";
import { awaiting, giveUp, OPEN, sendOnce, type Visit } from "./send.ts";

const requestSchema = z.object({ reserveUntil: z.number() });

export function planDraft({ entry, order }: Work, reserveMs: number): z.output<typeof requestSchema> | undefined {
  return isShopifyCustomer(order.customerId) ? { reserveUntil: entry.at + reserveMs } : undefined;
}

export async function carryDraft(visit: Visit): Promise<Report> {
  const { link, entry, order } = visit;
  const { sent, ref } = entry.errand;
  if (ref) {
    const { draftOrder } = await link.api.run(ONE_DRAFT, { id: ref });
    return draftOrder ? follow(visit, draftOrder) : { status: "failed", cause: "the draft was deleted" };
  }
  if (!sent) return create(visit);
  const tag = tagFor(entry);
  const { draftOrders } = await link.api.run(DRAFTS, { query: `tag:${quoted(tag)}` });
  const owner = gid("Customer", order.customerId ?? "");
  const found = draftOrders.nodes.find(({ tags, customer }) => tags.includes(tag) && customer?.id === owner);
  return found ? follow(visit, found) : awaiting(visit);
}

async function create(visit: Visit): Promise<Report> {
  const { link, entry, order, currency } = visit;
  if (!isAsPlaced(visit)) return giveUp(visit, "the order has changed");
  const customerId = gid("Customer", order.customerId ?? "");
  const { customer } = await link.api.run(ONE_CUSTOMER, { id: customerId });
  const variants = await variantIds(visit);
  if (!customer || order.lines.some(({ sku }) => !variants.has(sku)))
    return giveUp(visit, "Shopify does not have the customer, or one of the products");

  const money = (amount: number) => ({ amount: toDecimal(amount, currency), currencyCode: currency });
  const { firstName, lastName, defaultAddress } = customer;
  const place = order.address ? addressInput(order.address, defaultAddress) : undefined;
  const input = {
    purchasingEntity: { customerId },
    tags: [tagFor(entry)],
    note: `${order.id}, placed in chat`,
    presentmentCurrencyCode: currency,
    acceptAutomaticDiscounts: false,
    // The prices are those that the customer confirmed, whatever the catalogue says by now.
    lineItems: order.lines.map(({ sku, quantity, unitPrice }) => ({
      variantId: variants.get(sku),
      quantity,
      priceOverride: money(unitPrice),
    })),
    shippingLine: { title: "Standard", priceWithCurrency: money(order.shipping) },
    shippingAddress: place && { ...place, firstName, lastName },
    reserveInventoryUntil: new Date(requestSchema.parse(entry.errand.request).reserveUntil).toISOString(),
  };
  return sendOnce(visit, [CREATE_DRAFT, { input }], ({ draftOrder }) =>
    draftOrder ? follow(visit, draftOrder) : OPEN,
  );
}

async function follow(visit: Visit, draft: DraftNode): Promise<Report> {
  const { link, entry, order, currency } = visit;
  const ref = draft.id;
  if (draft.order) {
    const { heard } = await refreshOrder(link, draft.order.id);
    return heard.find(({ errand }) => errand === entry.id)?.report ?? { ...OPEN, ref };
  }
  // Where prices are shown without tax, Shopify adds it on its page. Nothing else may be added.
  const tax = draft.taxesIncluded ? 0 : minorUnits(draft.totalTaxSet.shopMoney.amount, currency);
  const isDearer = minorUnits(draft.totalPriceSet.shopMoney.amount, currency) - tax > order.total;
  if (isAsPlaced(visit) && !isDearer) return { ...OPEN, ref, link: draft.invoiceUrl ?? undefined };
  // If it cannot be deleted, it has just been paid, which the next visit will find.
  const isKept = refusalIn((await link.api.run(DELETE_DRAFT, { id: ref })).result);
  return isKept ? { ...OPEN, ref } : { status: "failed", ref, cause: "the draft no longer matched the order" };
}

function isAsPlaced({ entry, order }: Visit): boolean {
  return isUnshipped(order) && order.paid === 0 && isDeepStrictEqual(order.lines, entry.placed?.lines);
}

async function variantIds({ link, order }: Visit): Promise<Map<string | null, string>> {
  const products = await link.data.products(order.lines.flatMap(({ sku }) => sku ?? []));
  const ids = new Map<string | null, string>();
  for (const id of familiesOf(products)) {
    const { product } = await link.api.run(ONE_PRODUCT, { id });
    // A variant that was ordered under its made-up SKU may have got one of its own since.
    for (const variant of product ? await variantsOf(link, product) : [])
      ids.set(skuOf(variant), variant.id).set(madeUpSku(variant), variant.id);
  }
  return ids;
}
