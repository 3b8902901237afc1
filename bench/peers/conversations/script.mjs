// Orders and refunds in the demo shop. In each turn the customer `says` something, and the model `looks` things up,
// then `proposes` an action, `answers` or `handsOff`. A turn with none of these is the customer's yes or no to a recap.
export const search = (query) => ["search_products", { query }];
export const lookUp = (order_id) => ["lookup_order", { order_id }];
const order = (sku, quantity) => ["create_order", { items: [{ sku, quantity }] }];
const refund = (order_id, amount, reason) => ["process_refund", { order_id, amount, reason }];

/** `leaves` is what the books must show afterwards: the total of the order placed, or what an order has had back. */
export const CONVERSATIONS = {
  "an order": {
    turns: [
      {
        says: "I would like three 1 kg bags of coffee.",
        looks: [search("coffee 1 kg")],
        proposes: order("CAFE-1KG", 3),
      },
      { says: "Yes please" },
    ],
    leaves: { placed: "54.00" },
  },
  "an order, stock checked": {
    turns: [
      {
        says: "Avez-vous le moulin en stock ? J'en prends un.",
        looks: [search("moulin"), ["check_stock", { sku: "MOULIN" }]],
        proposes: order("MOULIN", 1),
      },
      { says: "Oui, merci !" },
    ],
    leaves: { placed: "45.00" },
  },
  "an order, changed": {
    turns: [
      { says: "Je voudrais 2 cafés 1 kg.", looks: [search("café 1 kg")], proposes: order("CAFE-1KG", 2) },
      { says: "Finalement, mettez-en 4.", proposes: order("CAFE-1KG", 4) },
      { says: "oui" },
    ],
    leaves: { placed: "72.00" },
  },
  "a refund": {
    turns: [
      {
        says: "Please refund order 0100, it arrived broken.",
        looks: [lookUp("0100")],
        proposes: refund("0100", 99, "arrived broken"),
      },
      { says: "yes" },
    ],
    leaves: { order: "0100", refunded: "99.00" },
  },
  "a refund, order to find": {
    turns: [
      { says: "I would like a refund.", looks: [["list_orders", {}]], answers: "Of course. Which order is it for?" },
      {
        says: "The blue mugs, 0106. They are chipped.",
        looks: [lookUp("0106")],
        proposes: refund("0106", 30, "chipped"),
      },
      { says: "ok" },
    ],
    leaves: { order: "0106", refunded: "30.00" },
  },
  "a refund, declined": {
    turns: [
      { says: "Remboursez la commande 0106.", looks: [lookUp("0106")], proposes: refund("0106", 30, "à sa demande") },
      { says: "non", declines: true },
    ],
    leaves: { order: "0106", refunded: "0.00" },
  },
};
