// The least that the suite can run on: a platform that takes every call as a POST, and a sound connector to it.
import { GuichetError } from "guichet";
import { loopback } from "../support/loopback.ts";
import { LYON } from "../support/memory-platform.ts";

const PAGE_SIZE = 2;
const SIGNATURE = "a-signature-for-tests-only";
const CUSTOMERS = ["1", "2"].map((ref) => ({ ref, name: "Alice", email: `${ref}@example.com`, address: LYON }));
const COFFEE = { ref: "p1", variants: [{ ref: "v1", sku: "COFFEE", name: "Coffee", price: 18_00, stock: null }] };

const fixedFeed = (records) => ({
  list: async () => ({ records, next: null }),
  read: async (ref) => records.find((it) => it.ref === ref),
});

function soundPlatform(call) {
  return {
    name: "tiny",
    shop: async () => ({ id: "tiny", currency: "EUR" }),
    products: fixedFeed([COFFEE]),
    customers: fixedFeed(CUSTOMERS),
    orders: {
      list: ({ cursor }) => call("list", Number(cursor)),
      read: (ref) => call("read", ref),
    },
    refund: ({ ref }, { mark, amount }) => call("refund", ref, amount, mark),
    cancel: ({ ref }) => call("change", ref, { status: "cancelled" }),
    webhook({ headers, body }) {
      if (headers.get("x-signature") !== SIGNATURE) throw new GuichetError("unauthorized", "the signature is bad");
      return [{ kind: "order", ref: body }];
    },
  };
}

/** `flaw` is given the sound connector and its way of calling the platform, and returns the methods to replace. */
export async function tinyHarness(flaw = (_sound, _call) => ({})) {
  const [orders, paidBack] = [[], new Map()];
  const orderOf = (ref) => orders.find((it) => it.ref === ref);
  const pageOf = (all, from) => ({
    records: all.slice(from, from + PAGE_SIZE),
    next: from + PAGE_SIZE < all.length ? String(from + PAGE_SIZE) : null,
  });
  const shop = {
    read: orderOf,
    list: (from) => pageOf(orders, from),
    listByChange: (from) =>
      pageOf(
        orders.toSorted((a, b) => a.updatedAt - b.updatedAt),
        from,
      ),
    change: (ref, fields) => Object.assign(orderOf(ref), fields, { updatedAt: Date.now() + orders.length }),
    book(ref, amount, note = null) {
      const { refunds } = orderOf(ref);
      return refunds.push({ ref: `r${refunds.length}`, at: Date.now(), status: "paid", amount, note });
    },
    refund(ref, amount, note) {
      paidBack.set(ref, paidBack.get(ref) + amount);
      return shop.book(ref, amount, note);
    },
  };
  const { origin } = await loopback(({ url, body }, response) =>
    response.end(JSON.stringify(shop[url.slice(1)](...JSON.parse(body)))),
  );

  return {
    url: origin,
    connect(url) {
      async function call(method, ...input) {
        const response = await fetch(`${url}/${method}`, { method: "POST", body: JSON.stringify(input) });
        if (!response.ok) throw new Error(`HTTP ${response.status}`);
        return response.json();
      }
      const sound = soundPlatform(call);
      return { extensions: [{ name: "tiny", platform: { ...sound, ...flaw(sound, call) } }] };
    },
    customers: ["1", "2"],
    lagMs: 0,
    pageSize: PAGE_SIZE,
    placeOrder(customer) {
      const [ref, at] = [String(orders.length + 1), Date.now()];
      const lines = [{ ref: "l1", sku: "COFFEE", name: "Coffee", quantity: 2, unitPrice: 18_00, cost: 36_00 }];
      const money = { currency: "EUR", total: 36_00, shipping: 0, paid: 36_00, refunds: [] };
      const buyer = { customer: CUSTOMERS.find((it) => it.ref === customer), address: LYON };
      orders.push({ ref, number: ref, status: "processing", placedAt: at, updatedAt: at, lines, ...money, ...buyer });
      paidBack.set(ref, 0);
      return orders.at(-1);
    },
    ship: ({ ref }) => shop.change(ref, { status: "shipped", shippedAt: Date.now() }),
    refund: ({ ref }, amount) => shop.refund(ref, amount),
    read: (order) => ({
      ...order,
      status: order.status === "processing" ? "unshipped" : order.status,
      paidBack: paidBack.get(order.ref),
      street: order.address.line1,
    }),
    webhook: ({ ref }) => ({ headers: { "x-signature": SIGNATURE }, body: ref }),
  };
}
