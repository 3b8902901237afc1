import { testDesk } from "./server.ts";
import { DAY, demoShop } from "./shop.ts";
import { testMail } from "./smtp.ts";

const daysAgo = (days) => new Date(Date.now() - days * DAY).toISOString();

/** Two coffees and 4.90 of delivery. */
function deliveredOrder(id, days, more = {}) {
  const lines = [{ sku: "CAFE-1KG", name: "Café 1 kg", quantity: 2, unit_price: "18.00" }];
  const amounts = { total: "40.90", shipping: "4.90", paid: "40.90", refunded: "0.00" };
  const dates = { placed_at: daysAgo(days + 3), delivered_at: daysAgo(days) };
  return { id, customer_id: "C001", status: "delivered", ...amounts, ...dates, lines, ...more };
}

/**
 * A desk with withdrawal on and a real mail server. Alice got orders 0200 and 0201 twelve days ago, and 0202 twenty
 * days ago. Carl got 0203, and has no address. Alice's 0204 is above the limit for one order.
 */
export async function withdrawalDesk({ config, ...options } = {}) {
  const file = demoShop();
  file.customers.push({ id: "C009", name: "Carl" });
  file.orders.push(deliveredOrder("0200", 12), deliveredOrder("0201", 12), deliveredOrder("0202", 20));
  file.orders.push(deliveredOrder("0203", 12, { customer_id: "C009" }));
  const lines = [{ sku: "CAFE-1KG", name: "Café 1 kg", quantity: 10, unit_price: "18.00" }];
  file.orders.push(deliveredOrder("0204", 12, { lines, total: "184.90", paid: "184.90" }));
  const mail = await testMail();
  const hours = { time_zone: "Asia/Tokyo", monday: "09:00-18:00" };
  const server = await testDesk({
    file,
    mailer: mail.mailer,
    config: { name: "Grain & Fève", withdrawal: { days: 14 }, hours, ...config },
    ...options,
  });
  return {
    ...server,
    mail,
    /** Runs the jobs that are due, and those that they lead to. */
    async settle() {
      await server.desk.outbox.drain();
      await server.desk.outbox.drain();
    },
    notices: async (query = "") => (await server.admin("GET", `/withdrawals${query}`)).json.items,
    conversation: async (id) => (await server.admin("GET", `/conversations/${id}`)).json,
    /** Gives notice as a guest. */
    notify: (fields = {}) =>
      server.http("POST", "/v1/withdrawal/notices", {
        body: { name: "Alice Martin", order_number: "0200", email: "alice@example.com", ...fields },
      }),
    match: ({ id }, order_id, more = {}) =>
      server.admin("POST", `/withdrawals/${id}/match`, { customer_id: "C001", order_id, ...more }),
  };
}
