// What staff read in French: their tasks, and the reasons for tickets. Amounts arrive formatted.
import type { staff as english } from "../en/staff.ts";

export const staff: typeof english = {
  choices: {
    done: "Fait",
    not_done: "Non fait, et abandonné",
    too_late: "Trop tard : elle est partie",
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
  draftWaits: "Mode brouillon : l'équipe répond",
  paidAnotherWay: "Versé autrement",
  noAddress: "une adresse à demander au client",
  payRefund: (order, amount, method) => `Rembourser ${amount} sur la commande ${order} (${method}).`,
  refundFailed: (order, amount, payment) =>
    `Le remboursement de ${amount} sur la commande ${order} (paiement ${payment}) a échoué. Versez-le autrement, ou abandonnez-le.`,
  refundUnknown: (order, amount, payment, id) =>
    `Le remboursement de ${amount} sur la commande ${order} a peut-être été versé. Avant de le verser vous-même, cherchez ${id} parmi les remboursements du paiement ${payment}.`,
  lookAtProvider:
    "Vérifiez aussi chez le prestataire de paiement, car la boutique peut ne pas afficher un remboursement qui a abouti.",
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
  stop: (order) =>
    `Arrêter la commande ${order} : ne pas l'expédier, et l'annuler dans votre propre système. Le client sera alors prévenu.`,
  shipReplacement: (order, goods, address) =>
    `Pour la commande ${order}, expédier gratuitement en remplacement ${goods} à ${address}.`,
  holdBack: (order, goods) =>
    `Ces articles de la commande ${order} sont remboursés, ne pas expédier ceux qui ne sont pas partis : ${goods}.`,
  changeItems: (order, goods) => `Modifier la commande ${order} avant l'expédition : ${goods}.`,
  changeAddress: (order, address) => `Envoyer la commande ${order} à cette nouvelle adresse : ${address}.`,
  changeCustomer: (customer, address) =>
    `Dans votre propre système, remplacer l'adresse du client ${customer} par ${address}.`,
  receive: (order, goods) =>
    `Indiquer au client comment renvoyer ces articles de la commande ${order}, puis les réceptionner : ${goods}.`,
  receiveOnly: (order, goods) => `Réceptionner ces articles de la commande ${order} : ${goods}.`,
  collectFirst: (amount, method) => `Encaisser ${amount} (${method}) avant de les marquer comme reçus.`,
  thenRefund: (amount, method) => `Un remboursement de ${amount} (${method}) sera alors enregistré.`,
  nothingToRefund: "Tout ce qui a été payé a été remboursé depuis : aucun remboursement ne sera enregistré.",
  checkOverlap: (order, amount, inFiles) =>
    `Vos données indiquent désormais ${inFiles} remboursés sur la commande ${order}. Sur ce total, ${amount} correspondent-ils à un remboursement enregistré ici ?`,
  grounds: {
    damaged: "Signalé comme endommagé.",
    wrong_item: "Le client a reçu un autre article.",
    missing: "Signalé comme manquant.",
    lost: "Signalé comme perdu.",
    goodwill: "Geste commercial.",
    withdrawal: "Le client s'est rétracté.",
  },
  reason: (reason) => `Motif donné : « ${reason} »`,
  warnings: {
    stopFirst: "Attendez : retenez d'abord les articles. S'ils sont partis, ce remboursement sera abandonné.",
    refundHasGone:
      "Son remboursement est déjà versé. Si les articles sont partis, faites-les retourner ou encaissez-le de nouveau.",
    holdBackWithdrawn:
      "Une partie de cette commande n'est pas partie. Retenez les articles concernés, et comptez-les comme reçus.",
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
    returnMayBeRefunded: (amount) =>
      `La boutique affiche ${amount} remboursés sur cette commande. Si c'était pour ce retour, répondez qu'il est déjà remboursé.`,
    doNotShip: (order) => `La commande ${order} est annulée : ne pas l'expédier.`,
    doNotChange: (order) => `La commande ${order} est annulée : il n'y a plus rien à modifier.`,
    alreadyPaid: (order) => `D'après vos données, la commande ${order} est déjà payée : ne pas l'encaisser de nouveau.`,
    alreadyShipped: (order) =>
      `D'après vos données, la commande ${order} est déjà expédiée : ne pas l'expédier de nouveau.`,
    withdrawnSince:
      "Le client s'est rétracté pour des articles de cette commande : vérifiez qu'il veut toujours ce remplacement.",
    cancelledSince: "Cette commande a été annulée depuis : vérifiez ce qui reste dû au client.",
    shippedSince: "Tout ou partie de cette commande est déjà expédié.",
    cancellationAwaitsApproval: "Attendez : l'annulation de cette commande attend une validation. Traitez-la d'abord.",
    changeAwaitsApproval: "Attendez : une modification de cette commande attend une validation. Traitez-la d'abord.",
    cancellationPending: "Attendez : l'annulation de cette commande est demandée, et n'est pas encore confirmée.",
    addressPending: "Attendez : une nouvelle adresse est demandée pour cette commande, et n'est pas encore confirmée.",
    changeUnpaid: "Attendez : une modification de cette commande n'est pas encore payée, et peut être annulée.",
  },

  requests: {
    withdrawal: (order) => `Rétractation sur la commande ${order} :`,
    payment: (order, amount, method) =>
      `Encaisser autrement les ${amount} de la commande ${order} (${method}), puis rendre le premier paiement.`,
    back: (amount, method) => `À rembourser au client : ${amount} (${method}).`,
    collect: (amount, method) => `À encaisser auprès du client : ${amount} (${method}).`,
    backOnArrival: (amount, method) => `À rembourser au client à la réception des articles : ${amount} (${method}).`,
    collectOnArrival: (amount, method) =>
      `À encaisser auprès du client à la réception des articles : ${amount} (${method}).`,
    replacement: (worth, address) =>
      `Un remplacement gratuit, d'une valeur de ${worth}, est envoyé à ${address}. Rien n'est à retourner.`,
  },
  refusals: {
    order_not_found: "Ce client n'a pas de commande sous ce numéro.",
    order_cancelled: "Cette commande est annulée, ou en cours d'annulation.",
    shop_unreachable: "La boutique est injoignable pour le moment. Réessayez dans un instant.",
    not_shipped: "Seule une commande expédiée en entier peut être remboursée. Annulez-la, ou retirez des articles.",
    too_late_to_change: "Tout ou partie de cette commande est expédié : elle ne peut plus être modifiée ni annulée.",
    change_in_progress: "Une autre demande sur cette commande est encore en cours.",
    already_changed: "Cette commande a déjà changé de moyen de paiement autant de fois que la boutique le permet.",
    payment_outstanding: "Il faut d'abord encaisser le paiement de la dernière modification de cette commande.",
    refund_in_progress: "Un autre remboursement est en attente sur cette commande : il faut d'abord le régler.",
    total_limit: "La commande dépasserait le montant maximal fixé par la boutique.",
    quantity_limit: "Cela dépasse la quantité maximale d'un même produit dans une commande.",
    item_not_returnable: "L'un de ces articles n'a pas été expédié, ou ne peut pas être retourné.",
    item_excluded: "L'un de ces articles est exclu des retours.",
    same_variant: "Un article ne peut être échangé que contre une autre variante.",
    unknown_product: "L'un de ces produits n'est pas au catalogue.",
    unknown_payment_method: "Le client n'a pas ce moyen de paiement.",
    no_payment_to_move: "Cette commande n'a aucun paiement à déplacer.",
    other_currency: "Cette commande n'est pas dans la devise du catalogue et des cartes cadeaux : calcul impossible.",
    delivery_fee_differs: "Les frais de livraison diffèrent pour ce pays : la commande ne peut pas y être envoyée.",
    nothing_left_to_ship: "Il ne resterait rien dans la commande. Annulez-la plutôt.",
    not_lost_yet: "La date prévue pour ce colis n'est pas passée : il ne compte pas encore comme perdu.",
    still_to_come: "Certains de ces articles ne sont pas partis. Ils ne peuvent qu'être remboursés, comme manquants.",
    already_claimed: "Certains de ces articles ont déjà été remplacés, remboursés ou retournés.",
    replacement_unavailable: "L'un de ces articles est en rupture de stock : il ne peut qu'être remboursé.",
    partly_refunded: "Cette commande est déjà remboursée en partie : on ne peut pas en plus remplacer tout cela.",
    already_replaced: "Les articles de cette commande ont été remplacés : il ne reste rien à rembourser.",
    goodwill_used: "Cette commande a déjà fait l'objet d'un geste commercial.",
    nothing_left_to_withdraw: "Tous les articles de cette commande ont déjà un retour ou un remboursement.",
    intent_running: "Une autre demande est encore en cours d'exécution. Réessayez dans un instant.",
    intent_unknown: "On ignore encore si une demande précédente a abouti. Répondez-y d'abord dans les tâches.",
    commit_failed: "Une erreur est survenue sur le serveur, et rien n'a été modifié.",
  },

  ticketReason: (cause, lastMessage) => `L'assistant n'a pas pu terminer (${cause}). Dernier message : ${lastMessage}`,
  unknownTicket: (id, recap) =>
    `L'assistant n'a pas pu terminer (outcome_unknown). Vérifiez si ${id} a abouti : ${recap}`,
  personReason: (lastMessage) =>
    `Le client demande un conseiller.${lastMessage ? ` Dernier message : ${lastMessage}` : ""}`,
  unansweredReason: (message) => `Le mode guidé n'a pas de réponse à ce message : ${message}`,
  problemReason: (message) => `Problème de livraison : ${message}`,
  holds: {
    too_large: "Un message était trop long, ou trop lourd, pour être lu en entier.",
    unreadable: "Un message, ou l'un de ses fichiers, n'a pas pu être lu.",
    failed: "Un message est resté sans réponse après plusieurs essais.",
    forged: "L'adresse de l'expéditeur a échoué au contrôle DMARC et peut être usurpée. Rien n'a été répondu.",
    no_sender: "Un message n'indique aucune adresse où répondre. Rien n'a été répondu.",
    loop: "Cette adresse écrit sans cesse et peut être un automate. L'assistant ne lui répond plus.",
    not_set_up:
      "Pour répondre, il faut GUICHET_URL et GUICHET_SECRET, et GUICHET_SMTP_URL pour l'e-mail. Rien n'a été répondu.",
    taken_up: "L'équipe a repris un message qui avait été mis de côté.",
  },

  coordinator: {
    unknownCustomer: (customer) => `Rejeté : le client ${customer} n'existe pas. Rien n'a été remboursé.`,
    notVerified: (customer, reason) =>
      `Rejeté : le client ${customer} n'a pas pu être vérifié (${reason}). Rien n'a été remboursé.`,
    refunded: (customer, receipt) => `Le client ${customer} est vérifié. Son reçu : ${receipt}`,
    withStaff: (customer, order) =>
      `Le client ${customer} est vérifié. Le remboursement sur la commande ${order} n'a pas abouti, et attend parmi les tâches de l'équipe.`,
    awaiting: (customer, recap, approval) =>
      `Le client ${customer} est vérifié. ${recap} L'équipe doit encore approuver ${approval}.`,
    notRefunded: (why) => `Rien n'a été remboursé. ${why}`,
    noSuchOrder: (order) => `Ce client n'a pas de commande ${order}.`,
    modelFailed: (reason) =>
      `Les règles de la boutique permettent ce remboursement, mais le modèle ne l'a pas effectué (${reason}).`,
  },
};
