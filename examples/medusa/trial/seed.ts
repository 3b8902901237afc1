// Sets a new Medusa up as a French shop that adds 20% of tax to its prices, and charges 5.00 for delivery.
import { send } from "./loopback.ts";
import type { Medusa } from "./medusa.ts";

export const PROVIDER = "pp_bank_trial";
export const MANUAL_PROVIDER = "pp_system_default";
/** It takes 10% off the items. */
export const DISCOUNT_CODE = "TEN";

/** Most of Medusa's answers are a record under the name of its kind. */
export type Made = Record<string, { id: string }>;

export async function seed({ url, asAdmin }: Medusa) {
  const admin = <Answer = Made>(path: string, body?: object) => send<Answer>(`${url}/admin/${path}`, asAdmin, body);
  const create = async (path: string, body: object) => Object.values(await admin(path, body))[0]?.id ?? "";

  const { stores } = await admin<{ stores: [{ id: string; default_sales_channel_id: string }] }>("stores");
  const channel = stores[0].default_sales_channel_id;
  const euros = { currency_code: "eur" };
  await admin(`stores/${stores[0].id}`, { supported_currencies: [{ ...euros, is_default: true }] });
  const region = await create("regions", {
    ...euros,
    name: "France",
    countries: ["fr"],
    payment_providers: [PROVIDER, MANUAL_PROVIDER],
  });
  const default_tax_rate = { name: "VAT", code: "vat", rate: 20 };
  await admin("tax-regions", { country_code: "fr", provider_id: "tp_system", default_tax_rate });
  await admin("promotions", {
    code: DISCOUNT_CODE,
    type: "standard",
    status: "active",
    application_method: { ...euros, type: "percentage", value: 10, target_type: "items", allocation: "across" },
  });

  const location = await create("stock-locations", { name: "Warehouse" });
  await admin(`stock-locations/${location}/sales-channels`, { add: [channel] });
  await admin(`stock-locations/${location}/fulfillment-providers`, { add: ["manual_manual"] });
  const { stock_location } = await admin<{ stock_location: { fulfillment_sets: [{ id: string }] } }>(
    `stock-locations/${location}/fulfillment-sets?fields=*fulfillment_sets`,
    { name: "Parcels", type: "shipping" },
  );
  const { fulfillment_set } = await admin<{ fulfillment_set: { service_zones: [{ id: string }] } }>(
    `fulfillment-sets/${stock_location.fulfillment_sets[0].id}/service-zones`,
    { name: "France", geo_zones: [{ type: "country", country_code: "fr" }] },
  );
  const profile = await create("shipping-profiles", { name: "Parcels", type: "default" });
  const delivery = await create("shipping-options", {
    name: "Post",
    service_zone_id: fulfillment_set.service_zones[0].id,
    shipping_profile_id: profile,
    provider_id: "manual_manual",
    price_type: "flat",
    type: { label: "Post", code: "post" },
    prices: [{ ...euros, amount: 5 }],
  });

  const newKey = { title: "Storefront", type: "publishable" };
  const { api_key } = await admin<{ api_key: { id: string; token: string } }>("api-keys", newKey);
  await admin(`api-keys/${api_key.id}/sales-channels`, { add: [channel] });
  return { admin, channel, region, location, profile, delivery, storefrontKey: api_key.token };
}
