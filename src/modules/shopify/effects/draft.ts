// An order placed in chat is a draft in Shopify, paid on its invoice page. Staff keep the task of collecting, in case it is not.

import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { iso } from "../../../base/time.ts";
import { toDecimal } from "../../../shop/money.ts";
import { isUnshipped } from "../../../shop/records.ts";
import type { NewTask, TaskReport } from "../../../shop/tasks/connector.ts";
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
import { awaiting, giveUp, OPEN, type ShopifyTask, sendOnce } from "./send.ts";

const requestSchema = z.object({ reserveUntil: z.number() });

export function planDraft({ entry, order }: NewTask, reserveMs: number): z.output<typeof requestSchema> | undefined {
  return isShopifyCustomer(order.customerId) ? { reserveUntil: entry.at + reserveMs } : undefined;
}

export async function attemptDraft(task: ShopifyTask): Promise<TaskReport> {
  const { shopify, entry, sent, ref } = task;
  if (ref) {
    const { draftOrder } = await shopify.api.run(ONE_DRAFT, { id: ref });
    return draftOrder ? follow(task, draftOrder) : { status: "failed", cause: "the draft was deleted" };
  }
  if (!sent) return create(task);
  const found = await findDraft(task, tagFor(entry));
  return found ? follow(task, found) : awaiting(task);
}

/** For a draft whose answer was lost. The search is loose, so the tag and the customer of each hit are checked. */
export async function findDraft({ shopify, order }: ShopifyTask, tag: string): Promise<DraftNode | undefined> {
  const { draftOrders } = await shopify.api.run(DRAFTS, { query: `tag:${quoted(tag)}` });
  const owner = gid("Customer", order.customerId ?? "");
  return draftOrders.nodes.find(({ tags, customer }) => tags.includes(tag) && customer?.id === owner);
}

async function create(task: ShopifyTask): Promise<TaskReport> {
  const { shopify, entry, order, currency } = task;
  if (!isAsPlaced(task)) return giveUp(task, "the order has changed");
  const customerId = gid("Customer", order.customerId ?? "");
  const { customer } = await shopify.api.run(ONE_CUSTOMER, { id: customerId });
  const variants = await variantIds(task);
  if (!customer || order.lines.some(({ sku }) => !variants.has(sku)))
    return giveUp(task, "Shopify does not have the customer, or one of the products");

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
    reserveInventoryUntil: iso(requestSchema.parse(task.request).reserveUntil),
  };
  return sendOnce(task, [CREATE_DRAFT, { input }], ({ draftOrder }) => (draftOrder ? follow(task, draftOrder) : OPEN));
}

async function follow(task: ShopifyTask, draft: DraftNode): Promise<TaskReport> {
  const { shopify, order, currency } = task;
  const ref = draft.id;
  if (draft.order) {
    const { updates } = await refreshOrder(shopify, draft.order.id);
    return updates.find((update) => update.task === task.id)?.report ?? { ...OPEN, ref };
  }
  // Where prices are shown without tax, Shopify adds it on its page. Nothing else may be added.
  const tax = draft.taxesIncluded ? 0 : minorUnits(draft.totalTaxSet.shopMoney.amount, currency);
  const isDearer = minorUnits(draft.totalPriceSet.shopMoney.amount, currency) - tax > order.total;
  if (isAsPlaced(task) && !isDearer) return { ...OPEN, ref, link: draft.invoiceUrl ?? undefined };
  // If it cannot be deleted, it has just been paid, which the next attempt will find.
  const isKept = refusalIn((await shopify.api.run(DELETE_DRAFT, { id: ref })).result);
  return isKept ? { ...OPEN, ref } : { status: "failed", ref, cause: "the draft no longer matched the order" };
}

function isAsPlaced({ entry, order }: ShopifyTask): boolean {
  return isUnshipped(order) && order.paid === 0 && isDeepStrictEqual(order.lines, entry.placed?.lines);
}

async function variantIds({ shopify, order }: ShopifyTask): Promise<Map<string | null, string>> {
  const products = await shopify.data.products(order.lines.flatMap(({ sku }) => sku ?? []));
  const ids = new Map<string | null, string>();
  for (const id of familiesOf(products)) {
    const { product } = await shopify.api.run(ONE_PRODUCT, { id });
    // A variant that was ordered under its made-up SKU may have got one of its own since.
    for (const variant of product ? await variantsOf(shopify, product) : [])
      ids.set(skuOf(variant), variant.id).set(madeUpSku(variant), variant.id);
  }
  return ids;
}
