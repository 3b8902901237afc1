// What several pages name: the actions, the channels, and what a customer writes about.
import { orders } from "./orders.ts";

const en = {
  actions: {
    ...orders.en.orders.names,
    create_order: "New order",
    change_customer_address: "Change of the account's address",
  },
  channels: { chat: "Chat", mail: "E-mail" },
  intents: {
    track: "Tracking",
    cancel: "Cancellation",
    refund: "Refund",
    refund_status: "Status of a refund",
    return: "Return or exchange",
    change: "Change to an order",
    address: "Change of address",
    problem: "Problem with an order",
    order: "New order",
    product: "Products",
    question: "General question",
    person: "Asked for a person",
    other: "Other",
  },
};

const fr: typeof en = {
  actions: {
    ...orders.fr.orders.names,
    create_order: "Nouvelle commande",
    change_customer_address: "Changement d'adresse du compte",
  },
  channels: { chat: "Chat", mail: "E-mail" },
  intents: {
    track: "Suivi de commande",
    cancel: "Annulation",
    refund: "Remboursement",
    refund_status: "Suivi d'un remboursement",
    return: "Retour ou échange",
    change: "Modification de commande",
    address: "Changement d'adresse",
    problem: "Problème de commande",
    order: "Nouvelle commande",
    product: "Produits",
    question: "Question générale",
    person: "Demande d'un conseiller",
    other: "Autre",
  },
};

export const names = { en, fr };
