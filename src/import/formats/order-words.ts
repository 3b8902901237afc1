// The words and headers of anyone's own table of orders, in English and French.
import type { OrderStatus } from "../../shop/records.ts";
import { headers } from "../table/format.ts";
import { vocabulary } from "../table/row.ts";
import { ADDRESS_COLUMNS } from "./address.ts";
import { PERSON_COLUMNS } from "./customers.ts";

export const ORDER_COLUMNS = {
  order_id: headers(
    "order id, order number, order no, order ref, order reference, commande, n° commande, n° de commande",
    "numéro de commande, numéro commande, num commande, id commande, référence commande, réf commande",
  ),
  ...PERSON_COLUMNS,
  customer_name: headers("customer name, billing name, full name, buyer name, nom du client, nom client"),
  /** Read as the customer's name. If no other column identifies them, it may hold an e-mail or an id. */
  customer: headers("customer, client"),
  status: headers("status, order status, fulfillment status, fulfilment status, statut, statut de la commande, état"),
  payment_status: headers("payment status, financial status, statut du paiement, statut de paiement, état du paiement"),
  total: headers(
    "total, order total, grand total, total amount, order total amount, order amount, total price, total ttc",
    "montant total, montant total ttc, montant ttc, total commande, total de la commande, amount, montant",
  ),
  shipping: headers(
    "shipping, shipping cost, shipping fee, shipping total, shipping amount, order shipping, order shipping amount",
    "delivery cost, delivery fee, postage, frais de port, frais de port ttc, frais de livraison, port",
  ),
  tax: headers(
    "tax, taxes, sales tax, tax amount, total tax, order total tax amount, vat, tva, montant tva, total tva",
  ),
  discount: headers(
    "discount, discount amount, total discount, cart discount amount, remise, montant remise, réduction",
  ),
  paid: headers(
    "paid, amount paid, paid amount, total paid, payé, payée, montant payé, total payé, réglé, montant réglé",
  ),
  refunded: headers(
    "refunded, amount refunded, refunded amount, total refunded, refund amount, order refund amount, refund, refunds",
    "remboursé, remboursée, montant remboursé, total remboursé, déjà remboursé, remboursement, remboursements",
  ),
  /** The total after refunds. It has no header of its own, since only the owner knows what an adjustment was. */
  adjusted_total: [],
  currency: headers("currency, devise, monnaie"),
  placed_at: headers(
    "placed at, order date, sale date, purchase date, date ordered, created at, date created, date de commande",
    "date commande, date de vente, date de création, date",
  ),
  shipped_at: headers(
    "shipped at, fulfilled at, date shipped, shipped date, date posted, date d'expédition, expédié le, expédiée le",
  ),
  shipped: headers(
    "shipped quantity, quantity shipped, qty shipped, shipped qty, fulfilled quantity, quantité expédiée, qté expédiée",
    "shipped",
  ),
  invoice_url: headers("invoice url, invoice link, lien de facture, lien de la facture, lien facture, url facture"),
  delivered_at: headers("delivered at, delivery date, date de livraison, livré le, livrée le"),
  payment_ref: headers("payment ref, payment reference, payment id, transaction id, référence de paiement"),
  tracking: headers("tracking, tracking number, numéro de suivi, n° de suivi, suivi"),
  carrier: headers("carrier, transporteur"),
  tracking_url: headers("tracking url, tracking link, lien de suivi"),
  ...ADDRESS_COLUMNS,
  sku: headers("sku, ugs, product code, item code, code article, code produit, référence produit, référence, réf"),
  item: headers("item, item name, product, product name, produit, nom du produit, article, désignation, libellé"),
  quantity: headers("quantity, qty, quantité, qté"),
  unit_price: headers("unit price, item price, price, prix unitaire, prix unitaire ttc, pu, pu ttc, prix, prix ttc"),
  line_total: headers("line total, line amount, item total, total ligne, montant ligne"),
  /** The item's name if the table has a row for each line, and otherwise the customer's. */
  name: headers("name, nom"),
};
export type OrderField = keyof typeof ORDER_COLUMNS;

/** Headers under which money may have gone back. What is "refundable" has not. */
export const ABOUT_REFUNDS =
  /^(?!.*(?:able|policy)).*(?:refund|rfnd|rembours|\bremb\b|money.?back|paid.?back|goodwill|geste.commercial|adjust|ajust|returned|retourn[ée]|credited|credit.?(?:note|memo)|\bavoirs?\b|chargeback|erstatt|reembols|rimbors|terugbetaa?l)/i;

/** Among those, the headers that tell of a refund without saying how much. */
export const NOT_AN_AMOUNT = /date|reason|motif|raison/i;

export type Payment = "unpaid" | "part_paid" | "paid" | "part_refunded" | "refunded";

const UNPAID =
  "unpaid, pending payment, awaiting payment, impayé, impayée, non payé, non payée, en attente de paiement";
const PAID = "paid, payé, payée, réglé, réglée, paiement accepté";
const REFUNDED = "refunded, wc-refunded, remboursé, remboursée";
const PART_REFUNDED = "partially refunded, partly refunded, partiellement remboursé, partiellement remboursée";

/** Some shops' statuses tell of the payment too. */
export type State = { status?: OrderStatus; payment?: Payment };

export const STATUSES = vocabulary<State>([
  [
    { status: "pending" },
    "pending, wc-pending, new, open, on hold, wc-on-hold, unfulfilled, confirmed, en attente, nouvelle, confirmée, à expédier",
  ],
  [
    { status: "processing" },
    "processing, wc-processing, processed, in progress, en cours, en préparation, en cours de préparation",
  ],
  [{ status: "partly_shipped" }, "partly shipped, partially shipped, partial, partiellement expédiée"],
  [{ status: "shipped" }, "shipped, sent, dispatched, fulfilled, in transit, expédié, expédiée, envoyé, envoyée"],
  [{ status: "shipped" }, "en cours de livraison, en transit"],
  [{ status: "shipped", payment: "paid" }, "completed, wc-completed, complete, terminé, terminée"],
  [{ status: "delivered" }, "delivered, livré, livrée"],
  [{ status: "cancelled" }, "cancelled, wc-cancelled, canceled, annulé, annulée"],
  [{ status: "cancelled", payment: "unpaid" }, "failed, wc-failed, échoué, échouée"],
  [{ payment: "unpaid" }, UNPAID],
  [{ payment: "paid" }, PAID],
  [{ payment: "part_refunded" }, PART_REFUNDED],
  [{ payment: "refunded" }, REFUNDED],
]);

export const PAYMENTS = vocabulary<Payment>([
  ["unpaid", `${UNPAID}, pending, authorized, voided, failed, en attente, échoué, annulé, no, non`],
  ["part_paid", "partially paid, partly paid, partiellement payé, partiellement payée, acompte"],
  ["paid", `${PAID}, completed, yes, oui`],
  ["part_refunded", PART_REFUNDED],
  ["refunded", REFUNDED],
]);
