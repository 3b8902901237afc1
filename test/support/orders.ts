import { expect } from "vitest";

let keys = 0;

/** Acts on Alice's orders as the console does. `ask` is a member of staff, or the server's `admin`. */
export function ordersAs(ask, customer_id = "C001") {
  /** Gives the preview, with `confirm`, which sends the same key each time that it is called. */
  async function preview(action, order_id, input = {}, locale = "en") {
    const asked = { customer_id, order_id, action, input, locale };
    const { status, text, json } = await ask("POST", "/order-actions/preview", asked);
    expect(status, text).toBe(200);
    const key = `key ${++keys}`;
    const confirm = (more = {}) => ask("POST", "/order-actions", { ...asked, terms: json.terms, key, ...more });
    return { ...json, confirm };
  }

  return {
    preview,
    /** Both steps. `more` goes with the confirmation. */
    async act(action, order, input, more = {}) {
      const offer = await preview(action, order, input);
      expect(offer.status, offer.message).toBe("offered");
      const { status, text, json } = await offer.confirm(more);
      expect(status, text).toBe(200);
      return json;
    },
    async card(order) {
      const { items } = (await ask("GET", `/customers/${customer_id}/orders?search=${order}`)).json;
      return items.find(({ id }) => id === order);
    },
  };
}
