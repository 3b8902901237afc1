// Parcels are kept by WooCommerce's own fulfillments, or by one of two plugins. An order's meta shows whether it has any.
import { z } from "zod";
import { HOUR_MS } from "../../../base/time.ts";
import type { Parcel } from "../../../shop/records.ts";
import { answerIn, type Call, OddRecord } from "../api.ts";
import type { Order } from "./order-schema.ts";
import type { Shop } from "./shop.ts";
import { metaOf, metaSchema, nameIn, text, time } from "./values.ts";

/** What has left. Only a fulfillment says which units those are, and it may have no tracking number. */
export interface Shipment {
  at: number | null;
  parcel?: Parcel;
  units?: { item_id: number; qty: number }[];
}

const FULFILLMENTS = "orders/:id/fulfillments";
const PLUGIN_ROUTES = ["wc-shipment-tracking", "wc-ast"].map((name) => `/${name}/v3/orders/:id/shipment-trackings`);

const fulfillmentsSchema = z.array(
  z.object({ is_fulfilled: z.boolean(), date_deleted: z.string().nullish(), meta_data: metaSchema }),
);
const unitsSchema = z.array(z.object({ item_id: z.coerce.number(), qty: z.coerce.number().int() }));
const trackingSchema = z.object({ tracking_number: text, tracking_provider: text, tracking_link: text });
const storedSchema = z.array(
  z.object({
    tracking_number: z.coerce.string(),
    tracking_provider: text,
    custom_tracking_provider: text,
    custom_tracking_link: text,
    /** In seconds. */
    date_shipped: z.coerce.number().int().catch(0),
  }),
);

export async function shipmentsOf(shop: Shop, order: Order, call: Call): Promise<Shipment[]> {
  return [...(await fulfillmentsOf(shop, order, call)), ...(await trackingsOf(shop, order, call))];
}

async function fulfillmentsOf(shop: Shop, order: Order, call: Call): Promise<Shipment[]> {
  const status = metaOf(order, "_fulfillment_status");
  if (!status || status === "unfulfilled" || status === "no_fulfillments") return [];
  const all = await fromRoute(shop, FULFILLMENTS, order, fulfillmentsSchema, call);
  // The meta still says that something has left.
  if (!all) return [{ at: null }];
  return all
    .filter(({ is_fulfilled, date_deleted }) => is_fulfilled && !date_deleted)
    .map((fulfillment) => {
      const written = (key: string) => text.parse(metaOf(fulfillment, key));
      return {
        at: time.safeParse(written("_date_fulfilled")).data ?? null,
        parcel: parcelOf(written("_tracking_number"), written("_shipment_provider"), written("_tracking_url")),
        units: unitsSchema.safeParse(metaOf(fulfillment, "_items")).data,
      };
    });
}

/** The meta has each parcel. Only the plugin's route has the carrier's proper name, and the link. */
async function trackingsOf(shop: Shop, order: Order, call: Call): Promise<Shipment[]> {
  const stored = storedSchema.safeParse(metaOf(order, "_wc_shipment_tracking_items")).data ?? [];
  if (stored.length === 0) return [];
  let shown: z.output<typeof trackingSchema>[] | undefined;
  for (const route of PLUGIN_ROUTES) shown ??= await fromRoute(shop, route, order, z.array(trackingSchema), call);
  return stored.map((entry) => {
    const tracking = shown?.find((it) => it.tracking_number === entry.tracking_number);
    const carrier = tracking?.tracking_provider || entry.custom_tracking_provider || entry.tracking_provider;
    const parcel = parcelOf(entry.tracking_number, carrier, tracking?.tracking_link || entry.custom_tracking_link);
    return { at: entry.date_shipped * 1000 || null, parcel };
  });
}

/** Undefined if the route is of no use. One that the site does not have is not asked again for an hour. */
async function fromRoute<Value>(shop: Shop, route: string, { id }: Order, schema: z.ZodType<Value>, call: Call) {
  const missingSince = shop.missingRoutes.get(route);
  if (missingSince !== undefined && shop.now() - missingSince < HOUR_MS) return undefined;
  return shop.api.get(route.replace(":id", String(id)), schema, call).catch((error) => {
    const { code, status = 0 } = answerIn(error) ?? {};
    // A plugin that is broken must not hold up the sync of every order.
    const isTurnedDown = code !== undefined && status !== 429 && status <= 500;
    if (!isTurnedDown && !(error instanceof OddRecord)) throw error;
    if (code === "rest_no_route") shop.missingRoutes.set(route, shop.now());
    return undefined;
  });
}

function parcelOf(number: string, carrier: string, url: string): Parcel | undefined {
  return number ? { number, carrier: nameIn(carrier) || null, url: url || null } : undefined;
}
