// The double's routes for tracking, gateways, settings, statuses and the API's own index.
import { orderOf } from "./order-routes.ts";
import { found, RestError } from "./rest.ts";
import { gmt, slugOf } from "./site.ts";

const yesOrNo = (isOn) => (isOn ? "yes" : "no");
const hasTax = (shop) => shop.taxRate > 0 || Object.keys(shop.taxRates).length > 0;

/** By group. Every value is a string. */
const SETTINGS = {
  general: (shop) => ({
    woocommerce_default_country: "FR",
    woocommerce_calc_taxes: yesOrNo(hasTax(shop)),
    woocommerce_currency: shop.currency,
    woocommerce_price_num_decimals: String(shop.decimals),
  }),
  tax: (shop) => ({
    woocommerce_prices_include_tax: yesOrNo(shop.pricesIncludeTax),
    woocommerce_tax_based_on: "shipping",
    woocommerce_tax_round_at_subtotal: "no",
    woocommerce_tax_display_shop: shop.pricesIncludeTax ? "incl" : "excl",
  }),
  products: () => ({ woocommerce_manage_stock: "yes", woocommerce_hold_stock_minutes: "60" }),
};

function settingsOf(shop, group) {
  if (!SETTINGS[group]) throw new RestError(404, "rest_setting_setting_group_invalid", "Invalid setting group.");
  return Object.entries(SETTINGS[group](shop)).map(([id, value]) => ({ id, value, group_id: group }));
}

/** The list has those that are switched off too. */
const gatewaysOf = (shop) =>
  Object.entries(shop.gateways).map(([id, { title, enabled, supports }]) => ({
    ...{ id, title, enabled, method_title: title, method_supports: supports },
    settings: id === "stripe" ? { secret_key: { id: "secret_key", type: "password", value: "sk_of_the_gateway" } } : {},
  }));

function fulfillmentJson(order, { id, number, carrier, url, units, at, hasLeft }) {
  const time = gmt(at).replace("T", " ");
  const meta = {
    _items: order.lines.map((line, index) => ({ item_id: line.id, qty: units[index] })).filter(({ qty }) => qty > 0),
    ...{ _tracking_number: number, _shipment_provider: slugOf(carrier), _tracking_url: url },
    ...(hasLeft && { _date_fulfilled: time }),
  };
  return {
    ...{ id, entity_type: "WC_Order", entity_id: String(order.id), date_updated: time, date_deleted: null },
    ...{ status: hasLeft ? "fulfilled" : "unfulfilled", is_fulfilled: hasLeft },
    meta_data: Object.entries(meta).map(([key, value], index) => ({ id: id * 10 + index, key, value })),
  };
}

/** Advanced Shipment Tracking writes the day in the site's own format. */
function trackingJson(shop, { id, number, carrier, url, at }) {
  const inWords = () => new Date(at).toLocaleDateString("en-US", { dateStyle: "long", timeZone: "UTC" });
  return {
    ...{ tracking_id: String(id).padStart(32, "0"), tracking_provider: carrier, tracking_link: url },
    ...{ tracking_number: number, date_shipped: shop.tracking === "ast" ? inWords() : gmt(at).slice(0, 10) },
  };
}

const trackingsOf = (...plugins) => ({
  exists: (shop) => plugins.includes(shop.tracking),
  run: (shop, { ids: [id] }) => ({ body: orderOf(shop, id).parcels.map((parcel) => trackingJson(shop, parcel)) }),
});

const PLUGIN_NAMESPACES = {
  "shipment-tracking": ["wc-shipment-tracking/v3"],
  ast: ["wc-shipment-tracking/v3", "wc-ast/v3"],
};

/** Only the keys of `routes` are like WordPress's. */
function routesIndex(shop) {
  const routes = ["/wc/v3", "/wc/v3/orders", "/wc/v3/products", "/wc/v3/customers", "/wc/v3/webhooks"];
  if (shop.tracking === "fulfillments") routes.push("/wc/v3/orders/(?P<order_id>[\\d]+)/fulfillments");
  return Object.fromEntries(routes.map((route) => [route, { namespace: "wc/v3" }]));
}

export const siteRoutes = {
  "GET /": {
    isPublic: true,
    run: (shop) => ({
      body: {
        ...{ name: "Grain &amp; Co", url: shop.url, home: shop.url, gmt_offset: String(shop.gmtOffset) },
        namespaces: ["wc/v3", "wc/store/v1", ...(PLUGIN_NAMESPACES[shop.tracking] ?? []), "wp/v2"],
        routes: routesIndex(shop),
      },
    }),
  },
  "GET /wc/v3": { isPublic: true, run: (shop) => ({ body: { namespace: "wc/v3", routes: routesIndex(shop) } }) },
  "GET orders/:id/fulfillments": {
    exists: (shop) => shop.tracking === "fulfillments",
    run(shop, { ids: [id] }) {
      const order = orderOf(shop, id);
      return { body: order.parcels.map((parcel) => fulfillmentJson(order, parcel)) };
    },
  },
  "GET /wc-shipment-tracking/v3/orders/:id/shipment-trackings": trackingsOf("shipment-tracking", "ast"),
  "GET /wc-ast/v3/orders/:id/shipment-trackings": trackingsOf("ast"),
  "GET orders/:id/shipment-trackings": trackingsOf("ast"),
  "GET payment_gateways": { run: (shop) => ({ body: gatewaysOf(shop) }) },
  "GET payment_gateways/:name": {
    run(shop, { ids: [id] }) {
      const gateway = gatewaysOf(shop).find((it) => it.id === id);
      return { body: found(gateway, "woocommerce_rest_payment_gateway_invalid") };
    },
  },
  "GET settings/:name": { run: (shop, { ids: [group] }) => ({ body: settingsOf(shop, group) }) },
  "GET settings/:name/:name": {
    run(shop, { ids: [group, id] }) {
      const setting = settingsOf(shop, group).find((it) => it.id === id);
      return { body: found(setting, "rest_setting_setting_invalid", { message: "Invalid setting." }) };
    },
  },
  "GET data/currencies/current": {
    run: ({ currency }) => ({ body: { code: currency, name: currency, symbol: "&curren;" } }),
  },
  "GET system_status": {
    run: (shop) => ({
      body: {
        environment: { home_url: shop.url, site_url: shop.url, version: shop.version, wp_version: "6.9" },
        settings: { currency: shop.currency, number_of_decimals: shop.decimals, HPOS_enabled: true },
        security: { secure_connection: true },
      },
    }),
  },
  "GET reports/orders/totals": {
    run(shop) {
      const count = (slug) => [...shop.orders.values()].filter(({ status }) => status === slug).length;
      return { body: Object.entries(shop.statuses).map(([slug, name]) => ({ slug, name, total: count(slug) })) };
    },
  },
};
