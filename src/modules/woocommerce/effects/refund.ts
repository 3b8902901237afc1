// WooCommerce has the order's gateway pay. Whether it did is read from the order afterwards, never from the answer.
import { messageOf } from "../../../base/errors.ts";
import { hasOutcome, PlatformError } from "../../../platform/error.ts";
import type { NewRefund } from "../../../platform/platform.ts";
import { fraction } from "../../../shop/decisions/goods.ts";
import { sum, toDecimal } from "../../../shop/money.ts";
import { type Api, answerIn } from "../api.ts";
import { gatewaysOf } from "../read/gateways.ts";
import { type Item, META, withTax } from "../read/order-schema.ts";
import type { WooOrder } from "../read/orders.ts";
import { minorUnits, nameIn } from "../read/values.ts";
import { beforeSending } from "./before-sending.ts";

export async function refund(api: Api, order: WooOrder, asked: NewRefund): Promise<void> {
  const { source, currency } = order;
  // WooCommerce would answer with the same 500 as for a gateway that may have paid.
  const gateway = (await beforeSending(gatewaysOf(api))).find(({ id }) => id === source.payment_method);
  if (!gateway?.canRefund) {
    const name = gateway?.title ?? (nameIn(source.payment_method_title) || "unknown");
    throw new PlatformError("refused", `it was not sent, since its payment method (${name}) cannot refund by itself`);
  }
  const body = {
    amount: toDecimal(asked.amount, currency),
    reason: asked.mark,
    api_refund: true,
    api_restock: asked.restock,
    line_items: refundedItems(order, asked),
    meta_data: [{ key: META.statusBefore, value: source.status }],
  };
  await api.write("POST", `orders/${order.ref}/refunds`, body).catch((error) => {
    if (!hasOutcome(error, "unclear") && !mayFollowPayment(error)) throw error;
    const payment = [gateway.title, source.transaction_id].join(" ").trim();
    throw new PlatformError("unclear", `the payment is ${payment}. ${messageOf(error)}`, { cause: error });
  });
}

/** WordPress checks the request before WooCommerce runs. Any other 400 could come from a step after the gateway's. */
function mayFollowPayment(error: unknown): boolean {
  const { status, code } = answerIn(error) ?? {};
  return status === 400 && code !== undefined && !code.startsWith("rest_");
}

/** These feed the shop's reports of sales and tax, so together they must not come to more than the amount. */
function refundedItems({ source, currency }: WooOrder, { amount, items, shipping }: NewRefund) {
  const cost = (item: Item) => minorUnits(withTax(item), currency);
  const goods = items.flatMap(({ line, quantity }) => {
    const item = source.line_items.find(({ id }) => String(id) === line);
    return item ? { item, quantity, worth: fraction(cost(item), quantity, item.quantity) } : [];
  });
  const [ofGoods, ofDelivery] = [sum(goods.map(({ worth }) => worth)), sum(source.shipping_lines.map(cost))];
  const forDelivery = Math.min(shipping, ofDelivery, amount);
  const forGoods = Math.min(ofGoods, amount - forDelivery);

  function split(item: Item, share: number) {
    const taxOn = ({ total }: { total: number }) => Math.round((share * total) / (withTax(item) || 1));
    const figure = (units: number) => Number(toDecimal(units, currency));
    return {
      id: item.id,
      refund_total: figure(share - sum(item.taxes.map(taxOn))),
      refund_tax: item.taxes.map((tax) => ({ id: tax.id, refund_total: figure(taxOn(tax)) })),
    };
  }

  const delivery = forDelivery > 0 ? source.shipping_lines : [];
  return [
    ...goods.map(({ item, quantity, worth }) => ({ ...split(item, fraction(worth, forGoods, ofGoods)), quantity })),
    ...delivery.map((item) => split(item, fraction(cost(item), forDelivery, ofDelivery))),
  ];
}
