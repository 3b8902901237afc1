// An order placed in chat is a draft in Shopify, paid on its invoice page.

import { z } from "zod";
import { iso } from "../../../base/time.ts";
import { chatOrderMark } from "../../../platform/marks.ts";
import { isAsPlaced, isDearer } from "../../../platform/tasks/chat-order.ts";
import { awaiting, giveUp, OPEN } from "../../../platform/tasks/send.ts";
import { toDecimal } from "../../../shop/money.ts";
import type { NewTask, TaskReport } from "../../../shop/tasks/connector.ts";
import { quoted } from "../api.ts";
import { gid, isShopifyCustomer } from "../ids.ts";
import { minorUnits } from "../money.ts";
import { CREATE_DRAFT, DELETE_DRAFT, refusalIn } from "../mutations.ts";
import { DRAFTS, type DraftNode, ONE_CUSTOMER, ONE_DRAFT, ONE_PRODUCT } from "../queries.ts";
import { refreshOrder } from "../sync/orders.ts";
import { familiesOf, variantsOf } from "../sync/products.ts";
import { madeUpSku, skuOf } from "../sync/skus.ts";
import { addressInput } from "./address-input.ts";
import { mutateOnce, type ShopifyTask } from "./send.ts";

const requestSchema = z.object({ reserveUntil: z.number() });

export function planDraft({ entry, order }: NewTask, reserveMs: number): z.output<typeof requestSchema> | undefined {
  return isShopifyCustomer(order.customerId) ? { reserveUntil: entry.at + reserveMs } : undefined;
}

export async function attemptDraft(task: ShopifyTask): Promise<TaskReport> {
  const { link: shopify, entry, sent, ref } = task;
  if (ref) {
    const { draftOrder } = await shopify.api.run(ONE_DRAFT, { id: ref });
    return draftOrder ? follow(task, draftOrder) : { status: "failed", cause: "the draft was deleted" };
  }
  if (!sent) return create(task);
  const found = await findDraft(task, chatOrderMark(entry));
  return found ? follow(task, found) : awaiting(task);
}

/** For a draft whose answer was lost. The search is loose, so the tag and the customer of each hit are checked. */
export async function findDraft({ link: shopify, order }: ShopifyTask, tag: string): Promise<DraftNode | undefined> {
  const { draftOrders } = await shopify.api.run(DRAFTS, { query: `tag:${quoted(tag)}` });
  const owner = gid("Customer", order.customerId ?? "");
  return draftOrders.nodes.find(({ tags, customer }) => tags.includes(tag) && customer?.id === owner);
}

async function create(task: ShopifyTask): Promise<TaskReport> {
  const { link: shopify, entry, order, currency } = task;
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
    tags: [chatOrderMark(entry)],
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
  return mutateOnce(task, [CREATE_DRAFT, { input }], ({ draftOrder }) =>
    draftOrder ? follow(task, draftOrder) : OPEN,
  );
}

async function follow(task: ShopifyTask, draft: DraftNode): Promise<TaskReport> {
  const { link: shopify, currency } = task;
  const ref = draft.id;
  if (draft.order) {
    const { updates } = await refreshOrder(shopify, draft.order.id);
    return updates.find((update) => update.task === task.id)?.report ?? { ...OPEN, ref };
  }
  const addedTax = draft.taxesIncluded ? 0 : minorUnits(draft.totalTaxSet.shopMoney.amount, currency);
  const total = minorUnits(draft.totalPriceSet.shopMoney.amount, currency);
  if (isAsPlaced(task) && !isDearer(task, { total, addedTax }))
    return { ...OPEN, ref, link: draft.invoiceUrl ?? undefined };
  // If it cannot be deleted, it has just been paid, which the next attempt will find.
  const isKept = refusalIn((await shopify.api.run(DELETE_DRAFT, { id: ref })).result);
  return isKept ? { ...OPEN, ref } : { status: "failed", ref, cause: "the draft no longer matched the order" };
}

async function variantIds({ link: shopify, order }: ShopifyTask): Promise<Map<string | null, string>> {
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
