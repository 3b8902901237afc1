// Every user of the site is a customer, whatever their role, since any of them can place an order.
import { z } from "zod";
import type { Feed } from "../../../platform/platform.ts";
import type { PlatformCustomer } from "../../../platform/records.ts";
import { type Call, parsed } from "../api.ts";
import { type Listed, listSchema, oneOf, PAGE_SIZE, pageOf, translated } from "./paging.ts";
import type { Shop } from "./shop.ts";
import { addressIn, addressSchema, fieldsOf, personIn, text, time } from "./values.ts";

const customerSchema = z.object({
  id: z.int(),
  date_created_gmt: time.catch(0),
  email: text,
  first_name: text,
  last_name: text,
  billing: addressSchema,
  shipping: addressSchema,
});
const FIELDS = fieldsOf(customerSchema);

export function customerFeed(shop: Shop): Feed<PlatformCustomer> {
  const { api } = shop;

  /** WooCommerce cannot list the customers who have changed. Undefined if the new ones are more than a page. */
  async function newSince(since: number, call: Call) {
    const query = { ...call.query, orderby: "id", order: "desc", per_page: PAGE_SIZE };
    const newest = await api.get("customers", listSchema, { ...call, query });
    const records = newest.filter((it) => customerSchema.shape.date_created_gmt.parse(it.date_created_gmt) >= since);
    return records.length < PAGE_SIZE ? { records, next: null } : undefined;
  }

  return {
    async list({ since, cursor, signal }) {
      const call = { query: { ...FIELDS, role: "all" }, signal, isPatient: true };
      const few = since !== null && cursor === null ? await newSince(since, call) : undefined;
      return translated(shop, few ?? (await pageOf(api, "customers", cursor, call)), customerOf);
    },
    async read(ref) {
      const listed = await oneOf(api, "customers", ref, FIELDS);
      return listed && customerOf(listed);
    },
  };
}

function customerOf(listed: Listed): PlatformCustomer {
  const customer = parsed(customerSchema, listed, `customer ${listed.id}`);
  const { id, email, billing, shipping } = customer;
  return {
    ref: String(id),
    name: personIn(customer) || personIn(billing),
    email: email || null,
    address: addressIn(shipping) ?? addressIn(billing),
  };
}
