// A replacement is a free order. Its draft is sent under the task's mark, and Shopify completes a draft only once.
// `orderCreate` would take one call, but would make the order's address the customer's own.

import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../../base/errors.ts";
import { replacementMark } from "../../../platform/marks.ts";
import { NOTES, replacementNote } from "../../../platform/notes.ts";
import { unitsOf } from "../../../platform/sync/units.ts";
import { moneyRequestSchema, overtaken } from "../../../platform/tasks/money.ts";
import { awaiting, giveUp, OPEN, withoutOrder } from "../../../platform/tasks/send.ts";
import { unitsIn } from "../../../shop/decisions/goods.ts";
import type { TaskReport } from "../../../shop/tasks/connector.ts";
import { Denied } from "../api.ts";
import { COMPLETE_DRAFT, CREATE_DRAFT, refusalIn } from "../mutations.ts";
import { type AddressNode, type DraftNode, ONE_DRAFT, type OrderNode } from "../queries.ts";
import { addressOf } from "../sync/customers.ts";
import { readLines } from "../sync/lines.ts";
import { refreshOrder } from "../sync/orders.ts";
import { findDraft } from "./draft.ts";
import { isRefundedInShopify } from "./refund.ts";
import { mutateOnce, type ShopifyTask } from "./send.ts";

export async function attemptReplacement(task: ShopifyTask): Promise<TaskReport> {
  const { link: shopify, entry, sent, ref } = task;
  if (!sent) return create(task);
  const tag = replacementMark(entry);
  const lookFirst = `before you send anything, look in Shopify for an order or a draft with the tag ${tag}`;
  try {
    const draft = ref ? (await shopify.api.run(ONE_DRAFT, { id: ref })).draftOrder : await findDraft(task, tag);
    return draft ? await complete(task, draft) : awaiting(task, `it may have been ordered: ${lookFirst}`);
  } catch (error) {
    // Staff must be told what to look for, or the goods could be sent twice.
    const isStillWaiting = !(error instanceof Denied) && awaiting(task).status === "open";
    if (isStillWaiting) throw error;
    return { status: "unknown", cause: `${lookFirst}: ${messageOf(error)}` };
  }
}

async function create(task: ShopifyTask): Promise<TaskReport> {
  const { link: shopify, entry } = task;
  const request = moneyRequestSchema.parse(task.request);
  const { order } = await refreshOrder(shopify, request.order);
  if (!order) return withoutOrder(task);
  if (await isRefundedInShopify(task, order)) return giveUp(task, `it was not ordered, since ${overtaken(task)}`);
  const { customer, shippingAddress, currencyCode } = order;
  if (!customer || !shippingAddress || !isDeepStrictEqual(addressOf(shippingAddress), task.order.address))
    return giveUp(task, "it was not ordered, since Shopify has no address for it, or another");
  const lineItems = await itemsOf(task, order);
  if (!lineItems) return giveUp(task, "it was not ordered, since an item is a gift card, or is no longer in Shopify");

  const title = NOTES[shopify.staffLanguage].replacement(order.name);
  const input = {
    purchasingEntity: { customerId: customer.id },
    tags: [replacementMark(entry)],
    note: replacementNote(entry, shopify.staffLanguage, order.name),
    presentmentCurrencyCode: currencyCode,
    acceptAutomaticDiscounts: false,
    lineItems,
    // With a discount, the lines keep the value that a customs form needs.
    appliedDiscount: { title, value: 100, valueType: "PERCENTAGE" },
    shippingLine: { title: "Standard", priceWithCurrency: { amount: "0", currencyCode } },
    shippingAddress: sameAddress(shippingAddress),
  };
  return mutateOnce(task, [CREATE_DRAFT, { input }], ({ draftOrder }) =>
    // The draft is there whatever follows, so an error must not lose its id. The next attempt meets it again.
    draftOrder ? complete(task, draftOrder).catch(() => ({ ...OPEN, ref: draftOrder.id })) : OPEN,
  );
}

/** A draft that cannot be completed is left to staff as it is, so that there is still only one. */
async function complete(task: ShopifyTask, draft: DraftNode): Promise<TaskReport> {
  const ref = draft.id;
  if (draft.order) return { status: "done", ref };
  const stuck = (why: string) => ({
    ...awaiting(task, `complete or delete the draft ${draft.name} there: ${why}`),
    ref,
  });
  if (!draft.ready) return stuck("it is not ready");
  // Completing it would mark that amount as paid.
  if (Number(draft.totalPriceSet.shopMoney.amount) > 0) return stuck("it is not free");
  const { result } = await task.link.api.run(COMPLETE_DRAFT, { id: ref });
  // A refusal may only mean that another process is completing it.
  return result.draftOrder?.order ? { status: "done", ref } : stuck(refusalIn(result) ?? "it made no order");
}

/** The variants that were bought, whatever their SKUs are by now. A second gift card would be money. */
async function itemsOf({ link: shopify, entry: { goods = [] }, order: ours }: ShopifyTask, order: OrderNode) {
  const take = unitsOf(goods);
  const items = (await readLines(shopify, order, ours.entries)).flatMap((line) => {
    const quantity = line.variant && !line.isGiftCard ? take(line, line.currentQuantity) : 0;
    return quantity > 0 ? { variantId: line.variant?.id, quantity } : [];
  });
  return unitsIn(items) === unitsIn(goods) ? items : undefined;
}

function sameAddress({ countryCodeV2: countryCode, province: _name, ...rest }: AddressNode) {
  return { ...rest, countryCode };
}
