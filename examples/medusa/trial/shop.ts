// Plays Medusa's shoppers and its staff, through the routes that its storefront and its admin pages call.
import { randomUUID } from "node:crypto";
import { send } from "./loopback.ts";
import type { Medusa } from "./medusa.ts";
import { type Made, PROVIDER, seed } from "./seed.ts";

export type Shop = Awaited<ReturnType<typeof openShop>>;
export type Shopper = { email: string; id?: string; token?: string };
export type Basket = { variant_id: string; quantity: number }[];
export type Checkout = { codes?: string[]; isPaid?: boolean; provider?: string };
export type Placed = { id: string; number: string };

type Units = { id: string; quantity: number }[];
type Payment = { id: string; data: { id: string }; refunds: { amount: number }[] };
type Order = {
  id: string;
  display_id: number;
  status: string;
  items: Units;
  shipping_address: { address_1: string; city: string };
  payment_collections: [{ payments: [Payment] }];
  fulfillments: { id: string; shipped_at: string | null }[];
  returns: { id: string; status: string; items: { item_id: string; quantity: number }[] }[];
};

const ADDRESS = { address_1: "1 rue Mercière", postal_code: "69002", city: "Lyon", country_code: "fr" };
const unitsOf = (items: Units) => items.map(({ id, quantity }) => ({ id, quantity }));

export async function openShop(medusa: Medusa) {
  const { admin, channel, region, location, profile, delivery, storefrontKey } = await seed(medusa);
  const store = <Answer = Made>(path: string, body: object, token?: string) => {
    const headers = { "x-publishable-api-key": storefrontKey, ...(token && { authorization: `Bearer ${token}` }) };
    return send<Answer>(`${medusa.url}/store/${path}`, headers, body);
  };
  const read = async ({ id }: { id: string }) =>
    (await admin<{ order: Order }>(`orders/${id}?fields=*fulfillments,*returns,*returns.items`)).order;
  const paymentOf = async (order: Placed) => (await read(order)).payment_collections[0].payments[0];
  const capture = async (order: Placed) => void (await admin(`payments/${(await paymentOf(order)).id}/capture`, {}));

  return {
    admin,
    read,
    /** Deletes the record at that path. */
    async remove(path: string) {
      const response = await fetch(`${medusa.url}/admin/${path}`, { method: "DELETE", headers: medusa.asAdmin });
      if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    },
    capture,

    /** It has one variant, and 1,000 in stock. Prices are in euros. */
    async addProduct(title: string, price: number, sku: string | null = title.toUpperCase()) {
      type Variant = { id: string; inventory_items: [{ inventory_item_id: string }] };
      const { product } = await admin<{ product: { id: string; variants: [Variant] } }>(
        "products?fields=*variants.inventory_items",
        {
          title,
          status: "published",
          shipping_profile_id: profile,
          sales_channels: [{ id: channel }],
          options: [{ title: "Size", values: ["Standard"] }],
          variants: [{ title, sku, options: { Size: "Standard" }, prices: [{ currency_code: "eur", amount: price }] }],
        },
      );
      const [{ id, inventory_items }] = product.variants;
      const level = { location_id: location, stocked_quantity: 1000 };
      await admin(`inventory-items/${inventory_items[0].inventory_item_id}/location-levels`, level);
      return { id: product.id, variant_id: id };
    },

    async register(first_name: string, email: string) {
      const login = { email, password: randomUUID() };
      const signIn = (path: string) => send<{ token: string }>(`${medusa.url}/auth/customer/${path}`, {}, login);
      const { token } = await signIn("emailpass/register");
      const { customer } = await store<{ customer: { id: string } }>("customers", { email, first_name }, token);
      return { email, id: customer.id, token: (await signIn("emailpass")).token };
    },

    /** Checks a cart out. Unless `isPaid` is false, staff then capture the payment. */
    async buy({ email, token }: Shopper, items: Basket, { codes, isPaid = true, provider = PROVIDER }: Checkout = {}) {
      const shipping_address = { ...ADDRESS, first_name: email.split("@")[0] };
      const newCart = { region_id: region, email, items, shipping_address, promo_codes: codes };
      const { cart } = await store("carts", newCart, token);
      await store(`carts/${cart?.id}/shipping-methods`, { option_id: delivery }, token);
      const { payment_collection } = await store("payment-collections", { cart_id: cart?.id }, token);
      await store(`payment-collections/${payment_collection?.id}/payment-sessions`, { provider_id: provider });
      const { order } = await store<{ order: Order }>(`carts/${cart?.id}/complete`, {}, token);
      const placed: Placed = { id: order.id, number: `${order.display_id}` };
      if (isPaid) await capture(placed);
      return placed;
    },

    /** Packs and ships those units, or else the whole order. */
    async ship(order: Placed, tracking_number: string, units?: Units) {
      const before = await read(order);
      const items = units ?? unitsOf(before.items);
      await admin(`orders/${order.id}/fulfillments`, { items, location_id: location });
      const { fulfillments } = await read(order);
      const parcel = fulfillments.find(({ id }) => !before.fulfillments.some((earlier) => earlier.id === id));
      const url = `https://post.example/${tracking_number}`;
      const labels = [{ tracking_number, tracking_url: url, label_url: url }];
      await admin(`orders/${order.id}/fulfillments/${parcel?.id}/shipments`, { items, labels });
    },

    async deliver(order: Placed) {
      for (const { id } of (await read(order)).fulfillments)
        await admin(`orders/${order.id}/fulfillments/${id}/mark-as-delivered`, {});
    },

    /** Takes in the goods of every return that is expected. In Medusa that refunds nothing. */
    async receiveReturns(order: Placed) {
      for (const { id, items } of (await read(order)).returns.filter(({ status }) => status === "requested")) {
        await admin(`returns/${id}/receive`, {});
        await admin(`returns/${id}/receive-items`, {
          items: items.map((i) => ({ id: i.item_id, quantity: i.quantity })),
        });
        await admin(`returns/${id}/receive/confirm`, {});
      }
    },

    async refund(order: Placed, cents: number) {
      await admin(`payments/${(await paymentOf(order)).id}/refund`, { amount: cents / 100 });
    },

    /** The order's refunds in cents, from the smallest: as Medusa has booked them, and as the bank has paid them. */
    async refunds(order: Placed) {
      const { data, refunds } = await paymentOf(order);
      const sorted = (amounts: number[]) => amounts.toSorted((a, b) => a - b);
      return {
        medusa: sorted(refunds.map(({ amount }) => Math.round(amount * 100))),
        bank: sorted(medusa.bank.refundsOf([data.id])),
      };
    },
  };
}
