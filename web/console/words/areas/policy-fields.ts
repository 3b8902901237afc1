// The words of each setting of the policy, by its path. A `*` stands for any one name.
import type { FieldWords } from "./setting-fields.ts";

const enDestinations = {
  original: "The way they paid",
  original_or_gift_card: "The way they paid, or their gift card",
  any: "Any of their payment methods",
};

const en = {
  "refunds.approve_above.per_order": {
    label: "Limit per order",
    hint: "Counts all that the order has had back so far. With 0, your team approves everything that has no limit of its own.",
  },
  "refunds.approve_above.per_customer_30_days": {
    label: "Limit per customer, in 30 days",
    hint: "Over all of their orders.",
  },
  "refunds.approve_above.per_shop_day": {
    label: "Limit for the whole shop, in 24 hours",
    hint: "Over all customers. It is your safety net.",
  },
  "refunds.approve_after_days": {
    label: "Limit on an order's age",
    hint: "Your team approves money back on an older order.",
  },
  "staff_limits.agent.up_to": {
    label: "Limit for requests that agents start",
    hint: "Past this total on one order, an admin approves what an agent starts.",
  },
  "actions.create_order": { label: "Place an order", hint: "In the chat, at your catalogue's prices." },
  "actions.process_refund": { label: "Refund an order", hint: "All or part of one that has shipped." },
  "actions.cancel_order": { label: "Cancel an order", hint: "Before it ships. It is refunded." },
  "actions.change_order_address": { label: "Change an order's address", hint: "Before it ships." },
  "actions.change_order_items": {
    label: "Swap an item for another variant",
    hint: "Another size or colour, before the order ships.",
  },
  "actions.add_or_remove_items": { label: "Add or remove items", hint: "Before the order ships." },
  "actions.change_order_payment": {
    label: "Change an order's payment method",
    hint: "To another of the customer's own, before it ships.",
  },
  "actions.return_items": { label: "Open a return", hint: "The money goes back once your team has the goods." },
  "actions.exchange_items": { label: "Open an exchange", hint: "For another variant of the same product." },
  "actions.change_customer_address": { label: "Change the account's address", hint: "Existing orders keep theirs." },
  "refunds.without_return": {
    label: "Refund without a return",
    hint: "When this is off, customers must send the goods back or report a problem first.",
  },
  "refunds.goodwill": {
    label: "Goodwill gestures",
    hint: "A small refund on the customer's word, such as for a forgotten discount code. Once for each order.",
  },
  "refunds.goodwill.up_to": { label: "Without approval, up to" },
  "refunds.returns_to": {
    label: "Where a return's refund may go",
    hint: "The customer chooses among these.",
    options: enDestinations,
  },
  "refunds.differences_to": {
    label: "Where a difference in price may go",
    hint: "After a swap or an exchange for something cheaper.",
    options: enDestinations,
  },
  "returns.statuses": {
    label: "Orders that can be returned",
    hint: "Keep “Shipped” if your files never say that an order has arrived.",
    options: { shipped: "Shipped", delivered: "Delivered" },
  },
  "returns.within_days": {
    label: "Time to return",
    hint: "From delivery. If that date is unknown and it matters, your team decides.",
    empty: "No limit",
  },
  "returns.once_per_order": { label: "Only one return for each order", hint: "An exchange counts as one." },
  "returns.up_to": {
    label: "Returns without approval, up to",
    hint: "Replaces the limits per order and on an order's age for these requests.",
    empty: "Usual limit",
  },
  "returns.fee": { label: "Return fee", hint: "Kept from the refund, once for each return." },
  "returns.exchange_fee": { label: "Exchange fee", hint: "Added to each exchange." },
  "returns.instructions": {
    label: "How to send goods back",
    hint: "The customer reads this once a return is open. {order} stands for the order's number.",
  },
  "returns.portal": {
    label: "Link to your returns page",
    hint: "It is given with those instructions, and may hold {order} too.",
  },
  "returns.excluded.skus": {
    label: "No returns for these SKUs",
    hint: "End one with * to cover all that start so, as in ENGRAVED-*.",
  },
  "returns.excluded.categories": {
    label: "No returns for these categories",
    hint: "A product's category, type or tag.",
  },
  "returns.excluded.names": {
    label: "No returns for products with these words",
    hint: "Whole words of the product's name. Case and accents do not count.",
  },
  "problems.damaged": { label: "Damaged goods", hint: "They arrived broken or faulty." },
  "problems.wrong_item": { label: "Wrong item", hint: "Something else arrived in its place." },
  "problems.missing": { label: "Missing item", hint: "The parcel came without it." },
  "problems.lost": { label: "Lost parcel", hint: "It never came." },
  "problems.*.remedies": {
    label: "What the customer can get",
    options: { refund: "A refund", replace: "A replacement" },
  },
  "problems.*.photo": { label: "Require a photo", hint: "Guichet checks that one was sent, and not what it shows." },
  "problems.*.up_to": {
    label: "Without approval, up to",
    hint: "Replaces the limits per order and on an order's age for these requests.",
    empty: "Usual limit",
  },
  "problems.*.within_days": { label: "Time to report it", hint: "From delivery.", empty: "No limit" },
  "problems.lost.wait_days": {
    label: "Wait before calling it lost",
    hint: "After its expected day. Until then it is only late.",
  },
  "problems.lost.wait_days_if_delivered": {
    label: "Wait if it is marked as delivered",
    hint: "Such a parcel often turns up.",
  },
  "problems.warranty_days": {
    label: "Warranty",
    hint: "From delivery. Damage that is reported late, but within it, goes to your team.",
    empty: "None",
  },
  "problems.max_claims": {
    label: "Claims per customer, in a year",
    hint: "Goodwill gestures count too. After that many, your team approves each one.",
  },
  "changes.statuses": {
    label: "Orders that can still be changed",
    hint: "Or cancelled.",
    options: { pending: "Pending", processing: "Being prepared" },
  },
  "changes.within_hours": { label: "Time to change an order", hint: "From when it was placed.", empty: "No limit" },
  "changes.cancel_reasons": { label: "Accepted reasons for cancelling", hint: "Leave this empty to need no reason." },
  "changes.final_after_item_change": {
    label: "A change of items is the last",
    hint: "No other change or cancellation can follow it.",
  },
  "changes.max_payment_changes": { label: "Changes of payment method", hint: "How many one order may have." },
  "changes.up_to": {
    label: "Changes and cancellations without approval, up to",
    hint: "Replaces the limits per order and on an order's age for these requests.",
    empty: "Usual limit",
  },
  withdrawal: {
    label: "Offer the right of withdrawal",
    hint: "Adds a link to the widget and a page for it. A late notice goes to your team, and is never refused.",
  },
  "withdrawal.days": { label: "Time to withdraw", hint: "From delivery. EU law asks for at least 14 days." },
  "orders.max_quantity": { label: "Most units of one product", hint: "In one order." },
  "orders.max_total": { label: "Largest order", hint: "Delivery included." },
  "orders.max_unpaid": { label: "Most unpaid orders", hint: "Of one customer at a time, since each holds its stock." },
  "orders.unpaid_days": { label: "Time to pay", hint: "Then an unpaid order is cancelled, and its stock is freed." },
  "orders.shipping_fee": { label: "Delivery fee", hint: "Unless the country has its own." },
  "orders.free_shipping_from": { label: "Free delivery from", hint: "The value of the goods.", empty: "Never free" },
  "orders.exact_ids": {
    label: "Order numbers must be exact",
    hint: "When this is on, 1004 does not find #1004. It holds for every order.",
  },
  "delivery.countries": {
    label: "Countries that you deliver to",
    hint: "With none listed, you deliver everywhere.",
    empty: "Everywhere",
    add: "Pick a country",
  },
  "delivery.countries.*.fee": { label: "Fee", empty: "Usual" },
  "delivery.countries.*.days": { label: "Time in transit", empty: "Usual" },
  "delivery.dispatch_days": { label: "Time to dispatch", hint: "From an order to its parcel leaving." },
  "delivery.days": {
    label: "Time in transit",
    hint: "From then to its arrival. Without it, no date is promised and nothing is called late.",
    empty: "No promise",
  },
  currency_rates: {
    label: "Exchange rates",
    hint: "What one unit is worth in your currency. Without its rate, your team approves all that goes back on an order.",
    add: "Pick a currency",
  },
} satisfies Record<string, FieldWords>;

const frDestinations = {
  original: "Le moyen de paiement d'origine",
  original_or_gift_card: "Le moyen d'origine ou sa carte cadeau",
  any: "Tout moyen de paiement du client",
};

const fr: typeof en = {
  "refunds.approve_above.per_order": {
    label: "Plafond par commande",
    hint: "Compte tout ce qui a déjà été rendu sur la commande. Avec 0, l'équipe valide tout ce qui n'a pas son propre plafond.",
  },
  "refunds.approve_above.per_customer_30_days": {
    label: "Plafond par client, sur 30 jours",
    hint: "Toutes ses commandes confondues.",
  },
  "refunds.approve_above.per_shop_day": {
    label: "Plafond pour toute la boutique, sur 24 heures",
    hint: "Tous clients confondus. C'est votre filet de sécurité.",
  },
  "refunds.approve_after_days": {
    label: "Limite d'ancienneté de la commande",
    hint: "L'équipe valide tout remboursement sur une commande plus ancienne.",
  },
  "staff_limits.agent.up_to": {
    label: "Plafond des demandes lancées par un conseiller",
    hint: "Un administrateur valide la demande d'un conseiller si le total rendu sur la commande dépasse ce montant.",
  },
  "actions.create_order": { label: "Passer une commande", hint: "Dans le chat, aux prix de votre catalogue." },
  "actions.process_refund": { label: "Rembourser une commande", hint: "En tout ou en partie, une fois expédiée." },
  "actions.cancel_order": { label: "Annuler une commande", hint: "Avant son expédition. Elle est remboursée." },
  "actions.change_order_address": { label: "Changer l'adresse d'une commande", hint: "Avant son expédition." },
  "actions.change_order_items": {
    label: "Remplacer un article par une variante",
    hint: "Autre taille ou couleur, avant l'expédition.",
  },
  "actions.add_or_remove_items": { label: "Ajouter ou retirer des articles", hint: "Avant l'expédition." },
  "actions.change_order_payment": {
    label: "Changer le moyen de paiement",
    hint: "Pour un autre du même client, avant l'expédition.",
  },
  "actions.return_items": { label: "Ouvrir un retour", hint: "L'argent est rendu quand l'équipe a reçu les articles." },
  "actions.exchange_items": { label: "Ouvrir un échange", hint: "Contre une autre variante du même produit." },
  "actions.change_customer_address": {
    label: "Changer l'adresse du compte",
    hint: "Les commandes passées gardent la leur.",
  },
  "refunds.without_return": {
    label: "Rembourser sans retour",
    hint: "Si c'est désactivé, le client doit d'abord renvoyer les articles ou signaler un problème.",
  },
  "refunds.goodwill": {
    label: "Gestes commerciaux",
    hint: "Un petit remboursement sur parole, par exemple pour un code promo oublié. Une fois par commande.",
  },
  "refunds.goodwill.up_to": { label: "Sans validation, jusqu'à" },
  "refunds.returns_to": {
    label: "Où rembourser un retour",
    hint: "Le client choisit parmi ces moyens.",
    options: frDestinations,
  },
  "refunds.differences_to": {
    label: "Où rembourser une différence de prix",
    hint: "Après un remplacement ou un échange moins cher.",
    options: frDestinations,
  },
  "returns.statuses": {
    label: "Commandes qui peuvent être retournées",
    hint: "Gardez « Expédiée » si vos fichiers n'indiquent jamais la livraison.",
    options: { shipped: "Expédiée", delivered: "Livrée" },
  },
  "returns.within_days": {
    label: "Délai de retour",
    hint: "À compter de la livraison. Si cette date est inconnue et qu'un doute subsiste, l'équipe décide.",
    empty: "Sans limite",
  },
  "returns.once_per_order": { label: "Un seul retour par commande", hint: "Un échange compte pour un retour." },
  "returns.up_to": {
    label: "Retours sans validation, jusqu'à",
    hint: "Remplace, pour ces demandes, le plafond par commande et la limite d'ancienneté.",
    empty: "Plafond général",
  },
  "returns.fee": { label: "Frais de retour", hint: "Retenus sur le remboursement, une fois par retour." },
  "returns.exchange_fee": { label: "Frais d'échange", hint: "Ajoutés à chaque échange." },
  "returns.instructions": {
    label: "Comment renvoyer les articles",
    hint: "Le client le lit une fois le retour ouvert. {order} représente le numéro de commande.",
  },
  "returns.portal": {
    label: "Lien vers votre page de retours",
    hint: "Il accompagne ces consignes, et peut aussi contenir {order}.",
  },
  "returns.excluded.skus": {
    label: "Pas de retour pour ces références",
    hint: "Terminez par * pour viser toutes celles qui commencent ainsi, comme GRAVE-*.",
  },
  "returns.excluded.categories": {
    label: "Pas de retour pour ces catégories",
    hint: "La catégorie, le type ou une étiquette du produit.",
  },
  "returns.excluded.names": {
    label: "Pas de retour pour les produits nommés ainsi",
    hint: "Des mots entiers du nom du produit, sans égard à la casse ni aux accents.",
  },
  "problems.damaged": { label: "Articles abîmés", hint: "Ils sont arrivés cassés ou défectueux." },
  "problems.wrong_item": { label: "Erreur d'article", hint: "Un autre article est arrivé à la place." },
  "problems.missing": { label: "Article manquant", hint: "Le colis est arrivé sans lui." },
  "problems.lost": { label: "Colis perdu", hint: "Il n'est jamais arrivé." },
  "problems.*.remedies": {
    label: "Ce que le client peut obtenir",
    options: { refund: "Un remboursement", replace: "Un remplacement" },
  },
  "problems.*.photo": {
    label: "Exiger une photo",
    hint: "Guichet vérifie qu'elle a été envoyée, pas ce qu'elle montre.",
  },
  "problems.*.up_to": {
    label: "Sans validation, jusqu'à",
    hint: "Remplace, pour ces demandes, le plafond par commande et la limite d'ancienneté.",
    empty: "Plafond général",
  },
  "problems.*.within_days": {
    label: "Délai pour le signaler",
    hint: "À compter de la livraison.",
    empty: "Sans limite",
  },
  "problems.lost.wait_days": {
    label: "Attente avant de le déclarer perdu",
    hint: "Après la date prévue. D'ici là, il n'est qu'en retard.",
  },
  "problems.lost.wait_days_if_delivered": {
    label: "Attente s'il est indiqué livré",
    hint: "Un tel colis réapparaît souvent.",
  },
  "problems.warranty_days": {
    label: "Garantie",
    hint: "À compter de la livraison. Un dommage signalé tard, mais sous garantie, est transmis à l'équipe.",
    empty: "Aucune",
  },
  "problems.max_claims": {
    label: "Réclamations par client et par an",
    hint: "Gestes commerciaux compris. Au-delà, l'équipe valide chacune.",
  },
  "changes.statuses": {
    label: "Commandes encore modifiables",
    hint: "Ou annulables.",
    options: { pending: "En attente", processing: "En préparation" },
  },
  "changes.within_hours": {
    label: "Délai pour modifier une commande",
    hint: "À compter de la commande.",
    empty: "Sans limite",
  },
  "changes.cancel_reasons": {
    label: "Motifs d'annulation acceptés",
    hint: "Laissez vide pour ne demander aucun motif.",
  },
  "changes.final_after_item_change": {
    label: "Figer la commande après une modification des articles",
    hint: "Aucune autre modification ni annulation ne peut la suivre.",
  },
  "changes.max_payment_changes": {
    label: "Changements de moyen de paiement",
    hint: "Nombre maximal par commande.",
  },
  "changes.up_to": {
    label: "Modifications et annulations sans validation, jusqu'à",
    hint: "Remplace, pour ces demandes, le plafond par commande et la limite d'ancienneté.",
    empty: "Plafond général",
  },
  withdrawal: {
    label: "Proposer le droit de rétractation",
    hint: "Ajoute un lien au widget et une page dédiée. Une demande tardive est transmise à l'équipe, sans être refusée.",
  },
  "withdrawal.days": {
    label: "Délai de rétractation",
    hint: "À compter de la livraison. Le droit européen impose au moins 14 jours.",
  },
  "orders.max_quantity": { label: "Quantité maximale d'un produit", hint: "Dans une commande." },
  "orders.max_total": { label: "Montant maximal d'une commande", hint: "Livraison comprise." },
  "orders.max_unpaid": {
    label: "Commandes impayées au plus",
    hint: "Par client et à la fois, car chacune réserve son stock.",
  },
  "orders.unpaid_days": {
    label: "Délai de paiement",
    hint: "Ensuite, une commande impayée est annulée et son stock libéré.",
  },
  "orders.shipping_fee": { label: "Frais de livraison", hint: "Sauf si le pays a les siens." },
  "orders.free_shipping_from": {
    label: "Livraison offerte dès",
    hint: "Le montant des articles.",
    empty: "Jamais offerte",
  },
  "orders.exact_ids": {
    label: "Numéros de commande exacts",
    hint: "Si c'est activé, 1004 ne trouve pas #1004. Cela vaut pour toutes les commandes.",
  },
  "delivery.countries": {
    label: "Pays de livraison",
    hint: "Si la liste est vide, vous livrez partout.",
    empty: "Partout",
    add: "Choisir un pays",
  },
  "delivery.countries.*.fee": { label: "Frais", empty: "Habituels" },
  "delivery.countries.*.days": { label: "Acheminement", empty: "Habituel" },
  "delivery.dispatch_days": { label: "Délai d'expédition", hint: "De la commande au départ du colis." },
  "delivery.days": {
    label: "Délai d'acheminement",
    hint: "Du départ à l'arrivée. Sans lui, aucune date n'est promise et aucun retard n'est signalé.",
    empty: "Aucun engagement",
  },
  currency_rates: {
    label: "Taux de change",
    hint: "Ce que vaut une unité dans votre devise. Sans son taux, l'équipe valide tout ce qui est rendu sur la commande.",
    add: "Choisir une devise",
  },
};

export const policyFields = { en, fr };
