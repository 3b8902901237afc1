// What the shop's code says to customers in French. Amounts arrive formatted.
import type { shop as english } from "../en/shop.ts";

const WILL_TELL = "Nous vous préviendrons ici dès sa confirmation.";
export const PERSON = "Je peux vous mettre en relation avec un conseiller si vous le souhaitez.";

const nothingPaid = (order: string) => `Rien n'a été payé sur la commande ${order}, il n'y a donc rien à rembourser.`;
const alreadyRefunded = (order: string) => `La commande ${order} a déjà été intégralement remboursée.`;

export const shop: typeof english = {
  orderNotFound: "Je ne trouve pas cette commande parmi les vôtres.",
  productNotFound: "Je ne trouve pas ce produit dans le catalogue.",
  nearProducts: (names) => `Ce n'est pas une référence exacte. Au plus près : ${names}.`,
  noAccount: `Votre compte ne figure pas encore dans les fichiers de la boutique. ${PERSON}`,
  shopUnreachable: `Je n'arrive pas à consulter la boutique pour l'instant. Merci de réessayer dans un moment. ${PERSON}`,
  customerNotFound: "Ce client n'existe pas.",
  andMore: (count) => `… et ${count} de plus`,

  order: {
    recap: (lines, shipping, total) => `Voici votre commande :\n${lines}\nLivraison : ${shipping}\nTotal : ${total}`,
    goesTo: (address) => `Adresse de livraison : ${address}`,
    noAddress: "Notre équipe vous demandera une adresse de livraison.",
    receipt: (order, total) =>
      `Votre commande ${order} est enregistrée, pour ${total}. Rien n'a été débité : notre équipe vous contactera pour le paiement et la livraison.`,
    receiptWithLink: (order, total) =>
      `Votre commande ${order} est enregistrée, pour ${total}. Rien n'a été débité : un lien de paiement suit ici dans un instant.`,
    unknownCustomer: `Votre compte ne figure pas encore dans les fichiers de la boutique, je ne peux donc pas commander pour vous. ${PERSON}`,
    outOfStock: (name, left) =>
      `${left === 0 ? `${name} est en rupture de stock.` : `Il ne reste que ${left} × ${name}.`} ${PERSON}`,
    quantityLimit: (name, most) => `Je peux commander au plus ${most} × ${name} à la fois. ${PERSON}`,
    totalLimit: (most) => `Je ne peux pas prendre une commande de plus de ${most}. ${PERSON}`,
    unpaidLimit: `Vous avez déjà des commandes en attente de paiement. Je ne peux pas réserver d'autres articles avant que l'une d'elles soit payée ou annulée. ${PERSON}`,
  },

  refund: {
    recap: (order, amount) => `Remboursement de ${amount} sur la commande ${order}.`,
    goesTo: (method) => `Il sera versé sur votre ${method}.`,
    receipt: (order, amount) =>
      `Votre remboursement de ${amount} sur la commande ${order} est enregistré. Notre équipe vous le versera.`,
    requested: (order, amount) =>
      `Votre remboursement de ${amount} sur la commande ${order} est demandé, et en attente chez notre service de paiement. Nous vous préviendrons ici dès qu'il sera versé.`,
    invalid_amount: "Le montant doit être supérieur à zéro, sans plus de décimales que la devise n'en a.",
    not_shipped: (order) =>
      `Je ne peux rembourser qu'une commande expédiée ou livrée, ce qui n'est pas le cas de ${order}. ${PERSON}`,
    nothing_paid: nothingPaid,
    already_refunded: alreadyRefunded,
    refund_in_progress: (order) => `Le remboursement de tout le solde de la commande ${order} est déjà en cours.`,
    exceeds_refundable: (order, most) => `Je peux rembourser au plus ${most} sur la commande ${order}.`,
  },

  cancel: {
    recap: (order) => `Annulation de la commande ${order}.`,
    moreLines: (count) =>
      `… et ${count} de plus. Toute la commande sera annulée ; demandez-moi son détail pour voir le reste.`,
    receipt: (order) => `Votre commande ${order} est annulée.`,
    requested: (order) => `L'annulation de la commande ${order} est demandée. ${WILL_TELL}`,
    reasons: (reasons) => `Je ne peux annuler une commande que pour l'un de ces motifs : ${reasons}. ${PERSON}`,
  },

  orderAddress: {
    recap: (order, address) => `Nouvelle adresse de livraison pour la commande ${order} : ${address}`,
    receipt: (order, address) => `L'adresse de livraison de la commande ${order} est désormais : ${address}`,
    requested: (order, address) =>
      `Une nouvelle adresse de livraison est demandée pour la commande ${order} : ${address}. ${WILL_TELL}`,
  },

  customerAddress: {
    recap: (address) => `Nouvelle adresse de votre compte (les commandes existantes gardent la leur) : ${address}`,
    receipt: (address) => `L'adresse de votre compte est désormais : ${address}`,
  },

  items: {
    recap: (order, swaps, oldTotal, total) =>
      `Modification de la commande ${order} :\n${swaps}\nAncien total : ${oldTotal}\nNouveau total : ${total}`,
    final: "Vérifiez qu'il ne manque rien : la commande ne pourra ensuite être ni modifiée ni annulée.",
    receipt: (order, oldTotal, total) =>
      `Votre commande ${order} est modifiée. Son total était de ${oldTotal}, et il est désormais de ${total}.`,
  },

  payment: {
    recap: (order, amount, method) =>
      `Régler les ${amount} de la commande ${order} avec votre ${method}. Votre premier paiement vous sera rendu une fois le nouveau encaissé.`,
    receipt: (order, amount, method) =>
      `Votre demande est enregistrée pour la commande ${order}. Notre équipe encaissera ${amount} sur votre ${method}, puis vous rendra votre premier paiement.`,
  },

  return: {
    recap: (order) => `Retour sur la commande ${order} :`,
    receipt: (order) => `Votre retour sur la commande ${order} est enregistré.`,
    requested: (order) => `Votre retour sur la commande ${order} est demandé, et notre équipe doit encore l'accepter.`,
  },

  exchange: {
    recap: (order) => `Échange sur la commande ${order} :`,
    costs: (old, next) => `Ce que vous renvoyez a coûté ${old}, et ce que vous recevrez coûte ${next}.`,
    receipt: (order) =>
      `Votre échange sur la commande ${order} est enregistré, et notre équipe expédiera le remplacement à l'arrivée de vos articles.`,
  },

  returns: {
    howToSend: "Notre équipe vous indiquera comment renvoyer les articles.",
    back: (amount, method) => `À leur réception, ${amount} vous seront remboursés sur votre ${method}.`,
    toCollect: (amount, method) => `À leur réception, notre équipe encaissera ${amount} sur votre ${method}.`,
    nothingDue: "Il n'y a rien à payer ni à rembourser.",
    once: "Vérifiez qu'il ne manque rien : une commande ne peut faire l'objet que d'un seul retour ou échange.",
  },

  money: {
    back: (amount, method) => `${amount} vous seront remboursés sur votre ${method}.`,
    booked: (amount, method) =>
      `Un remboursement de ${amount} est enregistré, que notre équipe versera sur votre ${method}.`,
    requested: (amount, method) =>
      `Un remboursement de ${amount} sur votre ${method} est en attente ; nous vous préviendrons ici dès qu'il sera versé.`,
    toCollect: (amount, method) => `Notre équipe encaissera ${amount} de plus sur votre ${method}.`,
  },

  refusals: {
    order_cancelled: (order) => `La commande ${order} est annulée.`,
    too_late_to_change: (order) => `Il est trop tard pour que je modifie ou annule la commande ${order}. ${PERSON}`,
    change_in_progress: (order) => `Une demande précédente sur la commande ${order} est encore en cours. ${PERSON}`,
    already_changed: (order) => `La commande ${order} a déjà été modifiée, je ne peux donc pas le faire. ${PERSON}`,
    payment_outstanding: (order) =>
      `Notre équipe doit d'abord encaisser le paiement de la dernière modification de la commande ${order}. ${PERSON}`,
    refund_in_progress: (order) => `Un remboursement sur la commande ${order} doit d'abord être réglé. ${PERSON}`,
    total_limit: (order) => `La commande ${order} dépasserait le montant que je peux accepter. ${PERSON}`,
    item_not_in_order: (order) => `L'un de ces articles ne figure pas dans la commande ${order}.`,
    quantity_exceeded: (order) =>
      `Il ne reste pas autant d'exemplaires de l'un de ces articles dans la commande ${order}.`,
    item_not_returnable: (order) =>
      `L'un de ces articles de la commande ${order} n'est pas indiqué comme expédié, ou ne peut pas être renvoyé. ${PERSON}`,
    same_variant: () => `Un article ne peut être remplacé que par une variante différente. ${PERSON}`,
    not_a_variant: () => "Un article ne peut être remplacé que par une autre variante du même produit.",
    variant_unavailable: () => "L'une des nouvelles variantes n'est pas disponible dans cette quantité.",
    unknown_payment_method: () => "Je ne trouve pas ce moyen de paiement parmi les vôtres.",
    gift_card_insufficient: () => "Le solde de la carte cadeau est insuffisant.",
    refund_method_not_allowed: (order) =>
      `Le remboursement ne peut pas aller sur ce moyen de paiement. Il peut aller sur celui qui a réglé la commande ${order}.`,
    same_payment_method: (order) => `C'est déjà le moyen de paiement de la commande ${order}.`,
    no_payment_to_move: (order) => `La commande ${order} n'a aucun paiement à déplacer. ${PERSON}`,
    not_delivered: (order) => `La commande ${order} n'a pas été livrée, il n'y a donc encore rien à renvoyer.`,
    return_window_closed: (order) => `Le délai pour renvoyer des articles de la commande ${order} est passé. ${PERSON}`,
    already_returned: (order) => `La commande ${order} a déjà fait l'objet d'un retour ou d'un échange. ${PERSON}`,
    nothing_paid: nothingPaid,
    already_refunded: alreadyRefunded,
  },

  methods: {
    original: "moyen de paiement d'origine",
    card: "carte",
    paypal: "compte PayPal",
    gift_card: "carte cadeau",
    other: "moyen de paiement",
  },

  notices: {
    paidBack: (order, amount) => `Notre équipe vous a remboursé ${amount} sur la commande ${order}.`,
    refundDropped: (order, amount) =>
      `Notre équipe a clos le remboursement de ${amount} sur la commande ${order} sans le verser. ${PERSON}`,
    paid: (order) => `Nous avons reçu votre paiement pour la commande ${order}.`,
    shipped: (order) => `Votre commande ${order} a été expédiée.`,
    cancelledUnpaid: (order) => `Votre commande ${order} n'a pas été payée, elle est donc annulée.`,
    changeUndone: (order) =>
      `Nous n'avons pas pu encaisser le paiement lié à la modification de la commande ${order}, qui redevient donc ce qu'elle était.`,
    changeDropped: (order) =>
      `Notre équipe n'a pas pu donner suite à votre demande sur la commande ${order}, qui reste donc inchangée. ${PERSON}`,
    received: (order) => `Nous avons reçu les articles de la commande ${order} que vous avez renvoyés.`,
    returnRefused: (order) =>
      `Notre équipe a clos votre retour ou échange sur la commande ${order} sans l'accepter. ${PERSON}`,
    replacementShipped: (order) => `L'article de remplacement de la commande ${order} a été expédié.`,
  },

  connectorTasks: {
    refunded: (order, amount) =>
      `Votre remboursement de ${amount} sur la commande ${order} a été versé. Votre banque peut mettre quelques jours à l'afficher.`,
    refundFailed: (order, amount) =>
      `Votre remboursement de ${amount} sur la commande ${order} n'a pas abouti. Notre équipe va s'en occuper.`,
    refundUnknown: (order, amount) =>
      `Nous ne savons pas encore si votre remboursement de ${amount} sur la commande ${order} a abouti. Notre équipe va vérifier.`,
    withStaff: (order) =>
      `Nous n'avons pas pu confirmer votre demande sur la commande ${order}. Notre équipe va s'en occuper.`,
    link: (order, link) => `Vous pouvez payer la commande ${order} ici : ${link}`,
    noLink: (order) =>
      `La commande ${order} ne peut pas être payée par lien pour l'instant. Notre équipe vous contactera pour le paiement.`,
  },

  handoff: {
    recap: "Transmettre la conversation à un conseiller.",
    receipt: (ticket) =>
      `J'ai transmis cette conversation à notre équipe (ticket ${ticket}). Un conseiller vous répondra ici.`,
  },
};
