import { z } from "zod";
import type { Language } from "../../lang/language.ts";
import { type Refusal, refuse } from "../../runtime/index.ts";
import { addressText } from "../address-text.ts";
import { Books } from "../books.ts";
import type { ShopRecords } from "../data.ts";
import { decideOrder, type Item, type OrderDecision } from "../decisions/order.ts";
import { labelledName, labelsFor } from "../labels.ts";
import { type Currency, formatMoney, toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import type { Order, Product } from "../records.ts";
import type { Asker, CatalogueSearch } from "../search.ts";
import { isAssigned } from "../tasks/assign.ts";
import type { Connector } from "../tasks/connector.ts";
import { notDeliveredThere } from "./address.ts";
import { bullets, defineAction, itemsOrNames, touchedProducts } from "./kit.ts";
import { refuseIfTooManyUnpaid } from "./unpaid.ts";

const MAX_SUGGESTED = 3;

const orderInput = z.object({ items: itemsOrNames });

export function createOrder(policy: Policy, connectors: readonly Connector[], search: CatalogueSearch) {
  return defineAction({
    name: "create_order",
    description: "Order products. The customer is shown a recap to confirm.",
    input: orderInput,
    does: "order",
    async touches({ items }, { data, language }) {
      return touchedProducts((await withSkus(items, { data, language }, search)).map(({ sku }) => sku));
    },

    async prepare(input, context) {
      const { data, user, language } = context;
      const phrases = language.phrases.shop.order;
      const customer = await data.customer(user);
      if (!customer) return refuse("unknown_customer", phrases.unknownCustomer);
      const currency = await data.currency();
      const items = await withSkus(input.items, { data, language }, search);
      const { address } = customer;
      const products = await data.products(items.map((item) => item.sku));
      const decision = decideOrder(items, products, { currency, policy, address });
      if ("unknown" in decision) {
        const near = await search.find({ data, language }, decision.unknown, MAX_SUGGESTED);
        return suggest(await data.products(near.map(({ sku }) => sku)), language);
      }
      if ("refusal" in decision) return explain(decision, currency, policy, language);
      const tooMany = await refuseIfTooManyUnpaid(context, policy);
      if (tooMany) return tooMany;

      const money = (amount: number) => formatMoney(amount, currency, language.code);
      const labels = await labelsFor(data, decision.lines);
      const lines = decision.lines.map(
        (it) => `${labels.goods(it)} (${money(it.unitPrice)}) = ${money(it.quantity * it.unitPrice)}`,
      );
      return {
        terms: { ...decision, currency, address },
        recap: [
          phrases.recap(bullets(lines), money(decision.shipping), money(decision.total)),
          address ? phrases.goesTo(addressText(address, language)) : phrases.noAddress,
        ].join("\n"),
        total: toDecimal(decision.total, currency),
        locks: decision.lines.map((line) => `sku:${line.sku}`),
      };
    },

    async commit({ lines, shipping, total, currency, address }, context) {
      const { data, user, now, language } = context;
      const placed: Order = {
        id: await newOrderId(data),
        customerId: user,
        status: "pending",
        total,
        shipping,
        paid: 0,
        refunded: 0,
        placedAt: now,
        deliveredAt: null,
        paymentRef: null,
        paymentMethod: null,
        address,
        parcels: [],
        lines: lines.map((line) => ({ ...line, cost: line.quantity * line.unitPrice })),
      };
      const stock = lines.map(({ sku, quantity }) => ({ sku, change: -quantity }));
      const entry = await new Books(context, placed, connectors).add("order", {
        stock,
        placed,
        task: "fulfil_order",
      });
      const { receipt, receiptWithLink } = language.phrases.shop.order;
      return {
        receipt: (isAssigned(entry) ? receiptWithLink : receipt)(
          placed.id,
          formatMoney(total, currency, language.code),
        ),
        output: { order_id: placed.id, total: toDecimal(total, currency) },
      };
    },
  });
}

/** The prefix keeps clear of the shop's own numbers. An imported export may still have brought some of ours. */
async function newOrderId(data: ShopRecords): Promise<string> {
  for (;;) {
    const id = `G-${1000 + (await data.nextNumber("order"))}`;
    if (!(await data.isOrderId(id))) return id;
  }
}

/** A name that fits one product saves the model a search. The recap shows the customer what it was taken for. */
async function withSkus(asked: z.output<typeof itemsOrNames>, asker: Asker, search: CatalogueSearch) {
  const items: Item[] = [];
  for (const { product, quantity, sku = "" } of asked) {
    if (!product || (sku && (await asker.data.products([sku])).length > 0)) items.push({ sku, quantity });
    else items.push({ sku: (await search.named(asker, product)) ?? product, quantity });
  }
  return items;
}

/** The near matches let the model ask which one is meant, or try again without a search. */
function suggest(near: Product[], language: Language): Refusal {
  const { productNotFound, nearProducts } = language.phrases.shop;
  const names = near.map((product) => `${labelledName(product)} (SKU ${product.sku})`).join(", ");
  return refuse("unknown_product", near.length > 0 ? nearProducts(names) : productNotFound);
}

function explain(
  decision: Extract<OrderDecision, { refusal: string }>,
  currency: Currency,
  policy: Policy,
  language: Language,
): Refusal {
  const phrases = language.phrases.shop;
  switch (decision.refusal) {
    case "out_of_stock":
      return refuse(decision.refusal, phrases.order.outOfStock(labelledName(decision.product), decision.most));
    case "quantity_limit":
      return refuse(decision.refusal, phrases.order.quantityLimit(labelledName(decision.product), decision.most));
    case "not_delivered_there":
      return notDeliveredThere(policy, language);
    case "total_limit":
      return refuse(decision.refusal, phrases.order.totalLimit(formatMoney(decision.most, currency, language.code)));
  }
}
