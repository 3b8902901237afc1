// Reading orders. An order alone says too little of its refunds, its parcels and its SKUs, so those are read beside it.
import { z } from "zod";
import type { Platform } from "../../../platform/platform.ts";
import type { PlatformOrder } from "../../../platform/records.ts";
import { orderKey } from "../../../shop/records.ts";
import { type Call, parsed } from "../api.ts";
import { orderRecord } from "./order-record.ts";
import { type Order, orderSchema, refundSchema } from "./order-schema.ts";
import { allOf, changedSince, type Listed, listSchema, oneOf, PAGE_SIZE, pageOf, translated } from "./paging.ts";
import type { Shop } from "./shop.ts";
import { isOrder } from "./status.ts";
import { shipmentsOf } from "./tracking.ts";
import { FULL_PRECISION, fieldsOf, text } from "./values.ts";

export type WooOrder = PlatformOrder & { source: Order };

export const ORDER_QUERY = { ...fieldsOf(orderSchema), ...FULL_PRECISION };

const variedSchema = z.object({ line_items: z.array(z.object({ product_id: z.int(), variation_id: z.int() })) });

export function orderFeed(shop: Shop): Platform<WooOrder>["orders"] {
  const { api } = shop;

  async function read(ref: string): Promise<WooOrder | undefined> {
    const listed = await oneOf(api, "orders", ref, ORDER_QUERY);
    return listed && isOrder(listed.status) ? wholeOrder(shop, listed) : undefined;
  }

  return {
    read,
    async list({ since, cursor, signal }) {
      const patient = { signal, isPatient: true };
      const page = await pageOf(api, "orders", cursor, {
        ...patient,
        query: { ...ORDER_QUERY, ...changedSince(since) },
      });
      const records = page.records.filter(({ status }) => isOrder(status));
      const parentSkus = await parentSkusOf(shop, records, patient);
      return translated(shop, { ...page, records }, (listed) => orderOf(shop, listed, parentSkus, patient));
    },
    async search(typed) {
      // The search also looks in addresses, so only the hits that have that number are read in full.
      const search = /[\p{L}\p{N}]\S*$/u.exec(typed.trim())?.[0] ?? typed;
      const query = { search, per_page: PAGE_SIZE, _fields: "id,number" };
      const hits = await api.get("orders", listSchema, { query });
      const hit = hits.find(({ number }) => orderKey(String(number)) === orderKey(typed));
      const order = hit && (await read(String(hit.id)));
      return order ? [order] : [];
    },
  };
}

export async function wholeOrder(shop: Shop, listed: Listed): Promise<WooOrder> {
  return orderOf(shop, listed, await parentSkusOf(shop, [listed], {}), {});
}

async function orderOf(shop: Shop, listed: Listed, parentSkus: Map<number, string>, call: Call): Promise<WooOrder> {
  const order = parsed(orderSchema, listed, `order ${listed.id}`);
  const query = { ...fieldsOf(refundSchema), ...FULL_PRECISION };
  const all = order.refunds.length > 0 ? await allOf(shop.api, `orders/${order.id}/refunds`, { ...call, query }) : [];
  const refunds = all.map((refund) => parsed(refundSchema, refund, `refund ${refund.id}`));
  const shipments = await shipmentsOf(shop, order, call);
  const record = orderRecord(order, { refunds, shipments, parentSkus, statuses: shop.statuses() });
  const isRefundedByHand = record.paid > 0 && (await shop.canRefund(order.payment_method)) === false;
  return { ...record, isRefundedByHand, source: order };
}

/** By id, the SKUs of the products whose variations are on these orders. */
async function parentSkusOf({ api }: Shop, orders: Listed[], call: Call): Promise<Map<number, string>> {
  const lines = orders.flatMap((order) => variedSchema.safeParse(order).data?.line_items ?? []);
  const ids = [...new Set(lines.filter((it) => it.variation_id && it.product_id).map((it) => it.product_id))];
  const skus = new Map<number, string>();
  while (ids.length > 0) {
    const query = { include: ids.splice(0, PAGE_SIZE).join(), per_page: PAGE_SIZE, _fields: "id,sku" };
    for (const { id, sku } of await api.get("products", listSchema, { ...call, query })) skus.set(id, text.parse(sku));
  }
  return skus;
}
