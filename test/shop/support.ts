import { DAY, fakeClock, testShop } from "../support/shop.ts";

export const PRICES = { "MUG-S": 10, "MUG-M": 10, "MUG-L": 16, "MUG-XL": 30, "MUG-OLD": 12, TEA: 5 };
export const HOME = { line1: "1 Elm Row", city: "Leith", postal_code: "EH7 4AA", country: "UK" };
export const AWAY = { line1: "9 Pier Lane", city: "Oban", postal_code: "PA34 4LS", country: "UK" };

export const line = (sku, quantity, more = {}) => ({ sku, name: sku, quantity, unit_price: PRICES[sku], ...more });
export const item = (sku, quantity = 1) => ({ sku, quantity });
export const swap = (sku, new_sku, quantity = 1) => ({ sku, new_sku, quantity });

/** Ann's, paid in full by card: two small mugs and a tea, for 25.00. */
export const order = (id, status, more = {}) => ({
  id,
  customer_id: "ann",
  status,
  paid: 25,
  payment_method: "card",
  address: HOME,
  lines: [line("MUG-S", 2), line("TEA", 1)],
  ...more,
});

/** Before the test's clock starts. */
export const daysAgo = (days) => new Date(fakeClock().now() - days * DAY).toISOString();

export function mugShop(...orders) {
  const methods = [
    { id: "card", kind: "card", label: "4242" },
    { id: "paypal", kind: "paypal" },
    { id: "gift", kind: "gift_card", balance: 30 },
  ];
  return {
    currency: "EUR",
    customers: [
      { id: "ann", name: "Ann", address: HOME, payment_methods: methods },
      { id: "ben", name: "Ben", payment_methods: [{ id: "bens-card", kind: "card" }] },
    ],
    products: Object.entries(PRICES).map(([sku, price]) => ({
      sku,
      name: sku,
      price,
      stock: 5,
      available: sku !== "MUG-OLD",
      family: sku.split("-")[0],
    })),
    orders: [order("open", "pending"), order("home", "delivered"), ...orders],
  };
}

/** A shop with ways to act as a customer and as staff. */
export async function counter({ file = mugShop(), ...options } = {}) {
  const t = await testShop({ file, ...options });

  /** `attachments` go with the customer's message. */
  async function propose(tool, args, user = "ann", attachments = []) {
    const chat = await t.shop.open({ user });
    let outcome;
    const playedBy = async (turn) => {
      outcome = await turn.call(tool, args);
      turn.say("Asked.");
    };
    const { proposal } = await chat.send("Please", { playedBy, attachments });
    return { chat, outcome, proposal, confirm: () => chat.confirm(proposal.id) };
  }

  /** Proposes and confirms. Gives "done", "awaiting_approval" or the refusal's code. */
  async function act(tool, args, user = "ann", attachments = []) {
    const { outcome, proposal, confirm } = await propose(tool, args, user, attachments);
    if (!proposal) return outcome.code;
    const turn = await confirm();
    return turn.receipts.length > 0 ? "done" : turn.state;
  }

  const openTasks = async (kind?) => (await t.shop.tasks({ kind, limit: 200 })).items;

  return {
    ...t,
    propose,
    act,
    openTasks,
    /** What `lookup_order` gives. */
    read: async (order_id) => (await propose("lookup_order", { order_id })).outcome.output,
    /** Why each request waits for staff. */
    held: async () => (await t.shop.approvals()).map(({ reason }) => reason),
    /** The kind and amount of each open task. */
    todo: async () => (await openTasks()).map(({ kind, amount }) => (amount ? `${kind} ${amount}` : kind)).sort(),
    /** Ends the oldest open task of a kind. */
    async staff(kind, choice?, items?) {
      const [task] = await openTasks(kind);
      return t.shop.completeTask(task.id, { staff: "Sam", choice, items });
    },
    order: async (id) => (await t.books()).order(id),
    stock: async (sku) => (await t.books()).product(sku).stock,
    giftBalance: async () => (await t.books()).customers[0].payment_methods[2].balance,
    /** The method and amount of each refund. */
    refunds: async () =>
      (await t.books()).ledger.filter(({ kind }) => kind === "refund").map((it) => `${it.method} ${it.refunded}`),
  };
}
