// What staff read of their tasks. Amounts arrive formatted.
import type { Locale } from "../../runtime/index.ts";

const en = {
  choices: {
    done: "Done",
    not_done: "Not done, and not to be",
    paid: "Payment received",
    not_paid: "Not paid",
    found: "Found: the service has paid it",
    paid_back: "Paid back",
    already_paid: "I had already paid it",
    dropped: "Not paid, and not to be",
    shipped: "Shipped",
    not_shipped: "Not shipped",
    received: "Received",
    restocked: "Received, and back in stock",
    already_refunded: "Received, and already refunded in the shop",
    refused: "Refused, or never came",
    ours: "It is the same refund",
    separate: "It is another refund",
  },
  paidAnotherWay: "Paid another way",
  noAddress: "an address to ask the customer for",
  payRefund: (order: string, amount: string, method: string) => `Pay back ${amount} on order ${order} (${method}).`,
  refundFailed: (order: string, amount: string, payment: string, _id: string) =>
    `The refund of ${amount} on order ${order} (payment ${payment}) failed. Pay it another way, or drop it.`,
  refundUnknown: (order: string, amount: string, payment: string, id: string) =>
    `The refund of ${amount} on order ${order} may have been paid. Before you pay it yourself, look for ${id} among the refunds of payment ${payment}.`,
  refundTicket: (order: string, amount: string) =>
    `The refund of ${amount} on order ${order} was not completed. It waits among the tasks.`,
  settleCancellation: (order: string) =>
    `The cancellation of order ${order} is not confirmed. If it can still be stopped, cancel it in your own system without a refund: what was paid goes back once this is done.`,
  settleAddress: (order: string, address: string) =>
    `The new address of order ${order} is not confirmed. If there is still time, send it to ${address}.`,
  collectedTwiceTicket: (order: string) =>
    `Order ${order} was marked as paid here, and has been ordered at its link too. Check that it was not paid twice.`,
  changeTicket: (order: string) => `A request about order ${order} was not completed. It waits among the tasks.`,
  hasLink: "The customer has a payment link: this task closes by itself when they pay.",
  paidTwiceTicket: (order: string, amount: string) =>
    `The refund of ${amount} on order ${order} was paid another way, and the payment service has now paid it too.`,
  collect: (order: string, amount: string, method: string) =>
    `Collect ${amount} (${method}) for a change to order ${order}, before it ships. If it is not paid, the change is undone.`,
  fulfil: (order: string, amount: string, goods: string) =>
    `Collect ${amount} for order ${order}, placed in chat: ${goods}. If it is not paid, it is cancelled.`,
  ship: (order: string, goods: string, address: string) => `For order ${order}, ship ${goods} to ${address}.`,
  stop: (order: string) => `Order ${order} is cancelled: do not ship it, and cancel it in your own system.`,
  changeItems: (order: string, goods: string) => `Change order ${order} before it ships: ${goods}.`,
  changeAddress: (order: string, address: string) => `Send order ${order} to ${address} instead.`,
  changeCustomer: (customer: string, address: string) =>
    `In your own system, change the address of customer ${customer} to ${address}.`,
  receive: (order: string, goods: string) =>
    `Tell the customer how to send back these goods of order ${order}, then receive them: ${goods}.`,
  collectFirst: (amount: string, method: string) => `Collect ${amount} (${method}) before you mark them received.`,
  thenRefund: (amount: string, method: string) => `That books a refund of ${amount} (${method}).`,
  nothingToRefund: "All that was paid has been refunded since, so that books no refund.",
  checkOverlap: (order: string, amount: string, inFiles: string) =>
    `An imported file raises the refunds of order ${order} to ${inFiles}. Is ${amount} of that a refund that was booked here?`,
  warnings: {
    doNotCollect: (order: string, amount: string) =>
      `Order ${order} is cancelled: do not collect its ${amount}. If you already have, say so and a refund is booked.`,
    overRefunded: (order: string, amount: string, excess: string) =>
      `Do not pay the refund of ${amount} on order ${order}: with those in your own records, its refunds would pass what was paid by ${excess}.`,
    allInFiles: (order: string, amount: string) =>
      `Your own records already show the refund of ${amount} on order ${order}: do not pay it again.`,
    partInFiles: (part: string, whole: string) =>
      `Your own records already show ${part} of this refund of ${whole}, so only the rest is owed.`,
    refundedOutside: (amount: string) =>
      `Your own records show ${amount} refunded on this order. Before you pay, check that this refund is not part of it.`,
    doNotShip: (order: string) => `Order ${order} is cancelled: do not ship it.`,
    doNotChange: (order: string) => `Order ${order} is cancelled: there is nothing left to change.`,
    alreadyPaid: (order: string) => `Your own records show order ${order} as paid: do not collect it again.`,
    alreadyShipped: (order: string) => `Your own records show order ${order} as shipped: do not ship it again.`,
    cancelledSince: "This order has been cancelled since: check what the customer is still owed.",
    shippedSince: "All or part of this order has already shipped.",
    cancellationAwaitsApproval: "Wait: the cancellation of this order awaits approval. Decide on it first.",
    changeAwaitsApproval: "Wait: a change to this order awaits approval. Decide on it first.",
    cancellationPending: "Wait: the cancellation of this order has been asked for, and is not confirmed yet.",
    addressPending: "Wait: a new address for this order has been asked for, and is not confirmed yet.",
    changeUnpaid: "Wait: a change to this order has not been paid for yet, and may be undone.",
  },
};

export type StaffPhrases = typeof en;

const fr: StaffPhrases = {
  choices: {
    done: "Fait",
    not_done: "Non fait, et abandonné",
    paid: "Paiement reçu",
    not_paid: "Non payé",
    found: "Trouvé : le service l'a versé",
    paid_back: "Remboursé",
    already_paid: "Je l'avais déjà versé",
    dropped: "Non versé, et abandonné",
    shipped: "Expédié",
    not_shipped: "Non expédié",
    received: "Reçu",
    restocked: "Reçu et remis en stock",
    already_refunded: "Reçu, et déjà remboursé dans la boutique",
    refused: "Refusé ou jamais arrivé",
    ours: "C'est le même remboursement",
    separate: "C'est un autre remboursement",
  },
  paidAnotherWay: "Versé autrement",
  noAddress: "une adresse à demander au client",
  payRefund: (order, amount, method) => `Rembourser ${amount} sur la commande ${order} (${method}).`,
  refundFailed: (order, amount, payment) =>
    `Le remboursement de ${amount} sur la commande ${order} (paiement ${payment}) a échoué. Versez-le autrement, ou abandonnez-le.`,
  refundUnknown: (order, amount, payment, id) =>
    `Le remboursement de ${amount} sur la commande ${order} a peut-être été versé. Avant de le verser vous-même, cherchez ${id} parmi les remboursements du paiement ${payment}.`,
  refundTicket: (order, amount) =>
    `Le remboursement de ${amount} sur la commande ${order} n'a pas abouti. Il attend parmi les tâches.`,
  settleCancellation: (order) =>
    `L'annulation de la commande ${order} n'est pas confirmée. S'il en est encore temps, annulez-la dans votre propre système sans la rembourser : ce qui a été payé sera rendu une fois cette tâche faite.`,
  settleAddress: (order, address) =>
    `La nouvelle adresse de la commande ${order} n'est pas confirmée. S'il en est encore temps, envoyez-la à ${address}.`,
  collectedTwiceTicket: (order) =>
    `La commande ${order} a été notée payée ici, et a aussi été passée par son lien. Vérifiez qu'elle n'a pas été payée deux fois.`,
  changeTicket: (order) => `Une demande sur la commande ${order} n'a pas abouti. Elle attend parmi les tâches.`,
  hasLink: "Le client a un lien de paiement : cette tâche se fermera d'elle-même quand il aura payé.",
  paidTwiceTicket: (order, amount) =>
    `Le remboursement de ${amount} sur la commande ${order} a été versé autrement, et le service de paiement vient de le verser aussi.`,
  collect: (order, amount, method) =>
    `Encaisser ${amount} (${method}) pour une modification de la commande ${order}, avant l'expédition. Sans paiement, la modification est annulée.`,
  fulfil: (order, amount, goods) =>
    `Encaisser ${amount} pour la commande ${order}, passée par messagerie : ${goods}. Sans paiement, elle est annulée.`,
  ship: (order, goods, address) => `Pour la commande ${order}, expédier ${goods} à ${address}.`,
  stop: (order) => `La commande ${order} est annulée : ne pas l'expédier, et l'annuler dans votre propre système.`,
  changeItems: (order, goods) => `Modifier la commande ${order} avant l'expédition : ${goods}.`,
  changeAddress: (order, address) => `Envoyer la commande ${order} à cette nouvelle adresse : ${address}.`,
  changeCustomer: (customer, address) =>
    `Dans votre propre système, remplacer l'adresse du client ${customer} par ${address}.`,
  receive: (order, goods) =>
    `Indiquer au client comment renvoyer ces articles de la commande ${order}, puis les réceptionner : ${goods}.`,
  collectFirst: (amount, method) => `Encaisser ${amount} (${method}) avant de les marquer comme reçus.`,
  thenRefund: (amount, method) => `Un remboursement de ${amount} (${method}) sera alors enregistré.`,
  nothingToRefund: "Tout ce qui a été payé a été remboursé depuis : aucun remboursement ne sera enregistré.",
  checkOverlap: (order, amount, inFiles) =>
    `Un fichier importé porte à ${inFiles} les remboursements de la commande ${order}. Sur ce total, ${amount} correspondent-ils à un remboursement enregistré ici ?`,
  warnings: {
    doNotCollect: (order, amount) =>
      `La commande ${order} est annulée : ne pas encaisser ses ${amount}. Si c'est déjà fait, indiquez-le et un remboursement sera enregistré.`,
    overRefunded: (order, amount, excess) =>
      `Ne pas verser le remboursement de ${amount} sur la commande ${order} : avec ceux qui figurent dans vos données, ses remboursements dépasseraient de ${excess} le montant payé.`,
    allInFiles: (order, amount) =>
      `Le remboursement de ${amount} sur la commande ${order} figure déjà dans vos données : ne pas le verser de nouveau.`,
    partInFiles: (part, whole) =>
      `Sur ce remboursement de ${whole}, ${part} figurent déjà dans vos données : seul le reste est dû.`,
    refundedOutside: (amount) =>
      `D'après vos données, ${amount} ont déjà été remboursés sur cette commande. Avant de payer, vérifiez que ce remboursement n'en fait pas partie.`,
    doNotShip: (order) => `La commande ${order} est annulée : ne pas l'expédier.`,
    doNotChange: (order) => `La commande ${order} est annulée : il n'y a plus rien à modifier.`,
    alreadyPaid: (order) => `D'après vos données, la commande ${order} est déjà payée : ne pas l'encaisser de nouveau.`,
    alreadyShipped: (order) =>
      `D'après vos données, la commande ${order} est déjà expédiée : ne pas l'expédier de nouveau.`,
    cancelledSince: "Cette commande a été annulée depuis : vérifiez ce qui reste dû au client.",
    shippedSince: "Tout ou partie de cette commande est déjà expédié.",
    cancellationAwaitsApproval: "Attendez : l'annulation de cette commande attend une validation. Traitez-la d'abord.",
    changeAwaitsApproval: "Attendez : une modification de cette commande attend une validation. Traitez-la d'abord.",
    cancellationPending: "Attendez : l'annulation de cette commande est demandée, et n'est pas encore confirmée.",
    addressPending: "Attendez : une nouvelle adresse est demandée pour cette commande, et n'est pas encore confirmée.",
    changeUnpaid: "Attendez : une modification de cette commande n'est pas encore payée, et peut être annulée.",
  },
};

export const STAFF_PHRASES: Record<Locale, StaffPhrases> = { en, fr };
