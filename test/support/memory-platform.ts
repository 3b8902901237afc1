// The least that a platform can be: orders in a map, which its methods change at once.
import { call } from "guichet/testing";
import { moduleOfPlatform } from "../../src/modules/extensions/platform.ts";
import { runningClock, testDesk } from "./server.ts";

export const LYON = { line1: "1 rue Neuve", line2: "", city: "Lyon", region: "", postalCode: "69001", country: "FR" };
const ALICE = { ref: "7", name: "Alice", email: "alice@example.com" };

function feedOf(records) {
  return {
    list: async () => ({ records: structuredClone([...records.values()]), next: null }),
    read: async (ref) => structuredClone(records.get(ref)),
  };
}

/** Alice has 1, delivered, for two coffees at 18.00, and 2, not shipped, for one. `changes` replace the platform's methods. */
export async function memoryDesk({ changes = (_shop) => ({}), prepare = (_shop) => {}, ...options } = {}) {
  const clock = runningClock();
  const [orders, products, customers] = [new Map(), new Map(), new Map([[ALICE.ref, { ...ALICE }]])];
  products.set("p1", { ref: "p1", variants: [{ ref: "v1", sku: "COFFEE", name: "Coffee", price: 18_00, stock: 9 }] });

  function addOrder(quantity, fields = {}) {
    const [ref, total, at] = [String(orders.size + 1), quantity * 18_00, clock.now()];
    const line = { ref: "l1", sku: "COFFEE", name: "Coffee", quantity, unitPrice: 18_00, cost: total };
    const money = { currency: "EUR", total, shipping: 0, paid: total, refunds: [], returns: [] };
    const order = { ref, number: ref, customer: ALICE, status: "processing", placedAt: at, updatedAt: at };
    orders.set(ref, { ...order, ...money, address: LYON, lines: [line], ...fields });
    return orders.get(ref);
  }

  function addRefund(ref, refund) {
    const { refunds } = orders.get(ref);
    refunds.push({ ref: `r${refunds.length + 1}`, at: clock.now(), status: "paid", note: null, ...refund });
  }

  const shop = { orders, products, customers, addOrder, addRefund, notes: [], currency: "EUR" };
  const delivered = addOrder(2, { status: "delivered", shippedAt: clock.now(), deliveredAt: clock.now() });
  const unshipped = addOrder(1);
  prepare(shop);
  const platform = {
    name: "memory",
    shop: async () => ({ id: "memory", currency: shop.currency }),
    products: feedOf(products),
    customers: feedOf(customers),
    orders: feedOf(orders),
    refund: async ({ ref }, { mark, amount, items }) => addRefund(ref, { note: mark, amount, items }),
    cancel: async ({ ref }) => void Object.assign(orders.get(ref), { status: "cancelled" }),
    addNote: async (ref, note) => void shop.notes.push({ ref, ...note }),
    ...changes(shop),
  };
  const module = await moduleOfPlatform(platform);
  const server = await testDesk({ file: { products: [] }, clock, modules: [module], ...options });
  const { desk } = server;
  const warnings = [];
  async function sync(extent = "changes") {
    await module.sync(desk, { extent, onWarning: (it) => warnings.push(it) });
    await desk.outbox.idle();
  }
  await sync();

  return {
    ...server,
    shop,
    delivered,
    unshipped,
    warnings,
    sync,
    async later(ms) {
      clock.advance(ms);
      await desk.outbox.drain();
      await desk.outbox.idle();
    },
    /** Has Alice confirm an action, and waits for the first try of what follows. */
    async act(tool, args, meanwhile = () => {}) {
      const chat = await server.talk(ALICE.ref);
      const recap = await chat.send("Please", call(tool, args));
      await meanwhile();
      await chat.confirm(recap);
      await desk.outbox.idle();
    },
    /** What a tool gives the model, or the code with which it refuses. */
    async outcomeOf(tool, args, user = ALICE.ref) {
      let outcome;
      const playedBy = async (turn) => {
        outcome = await turn.call(tool, args);
      };
      await (await desk.shop.open({ user })).send("Please", { playedBy });
      return outcome.output ?? outcome.code ?? outcome.status;
    },
    order: async (id) => (await server.books()).order(id),
    taskKinds: async () => (await desk.shop.tasks()).items.map(({ kind }) => kind),
    async answer(kind, choice) {
      const [task] = (await desk.shop.tasks({ kind })).items;
      await desk.shop.completeTask(task.id, { staff: "Sam", choice });
      await desk.outbox.idle();
    },
  };
}
