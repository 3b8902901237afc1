const en = {
  orderStatuses: {
    pending: "Pending",
    processing: "Processing",
    partly_shipped: "Partly shipped",
    shipped: "Shipped",
    delivered: "Delivered",
    cancelled: "Cancelled",
  },
  customers: {
    lead: "As your shop's files give them.",
    search: "Name, e-mail or order",
    none: "No customer yet",
    importThem: "Import your customers",
    all: "All customers",
    id: "Customer id",
    plan: "Plan",
    address: "Address",
    notInFiles: "Your shop's files do not have this customer.",
    orders: "Latest orders",
    noOrders: "No order.",
    conversations: "Conversations",
    noConversations: "No conversation.",
    refunded: (amount: string) => `${amount} in refunds`,
    privacy: "Personal data",
    privacyLead: "For a customer who asks to see their data, or to be forgotten.",
    export: "Export their data",
    refund: {
      verb: "Refund",
      ask: (order: string) => `Refund order ${order}`,
      text: (paid: string, refunded: string) =>
        `${paid} was paid, and refunds of ${refunded} are booked. The shop's limits apply. Tell the customer yourself.`,
      amount: (currency: string) => `Amount, in ${currency}`,
      done: "The refund is booked. Anything left to do is under Tasks.",
      held: "It is past the shop's limits, and waits under Approvals.",
      earlierUnanswered: (amount: string) =>
        `A refund of ${amount} got no answer, and may have been made. Sending the same amount again makes it only once.`,
      earlierArrived:
        "Your earlier request did reach the server, so this one was not made. Check the order before you send another.",
    },
    erasure: {
      verb: "Erase customer",
      ask: (name: string) => `Erase ${name} for good?`,
      word: "ERASE",
      typeIt: "Type ERASE to confirm",
      done: (count: number) => `Customer erased. Conversations erased: ${count}.`,
      scrubPending: "Customer erased. The database file could not be cleaned yet: that is tried again each minute.",
      points: [
        "Their record, conversations and waiting requests are deleted.",
        "Orders and the ledger stay, without name or address: finish their open tasks first.",
        "Erase them in your own system too, or the next import brings them back.",
      ],
    },
  },
};

const fr: typeof en = {
  orderStatuses: {
    pending: "En attente",
    processing: "En préparation",
    partly_shipped: "Expédiée en partie",
    shipped: "Expédiée",
    delivered: "Livrée",
    cancelled: "Annulée",
  },
  customers: {
    lead: "Tels que les donnent les fichiers de votre boutique.",
    search: "Nom, e-mail ou commande",
    none: "Aucun client",
    importThem: "Importer vos clients",
    all: "Tous les clients",
    id: "Identifiant",
    plan: "Formule",
    address: "Adresse",
    notInFiles: "Ce client ne figure pas dans les fichiers de votre boutique.",
    orders: "Dernières commandes",
    noOrders: "Aucune commande.",
    conversations: "Conversations",
    noConversations: "Aucune conversation.",
    refunded: (amount) => `${amount} de remboursements`,
    refund: {
      verb: "Rembourser",
      ask: (order) => `Rembourser la commande ${order}`,
      text: (paid, refunded) =>
        `Payé : ${paid}. Remboursements enregistrés : ${refunded}. Les plafonds de la boutique s'appliquent. Prévenez le client vous-même.`,
      amount: (currency) => `Montant, en ${currency}`,
      done: "Le remboursement est enregistré. Ce qui reste à faire est dans Tâches.",
      held: "Il dépasse les plafonds de la boutique, et attend dans Validations.",
      earlierUnanswered: (amount) =>
        `Un remboursement de ${amount} est resté sans réponse, et a peut-être été fait. Renvoyer le même montant ne le fera qu'une fois.`,
      earlierArrived:
        "Votre demande précédente était bien arrivée : celle-ci n'a donc pas été faite. Vérifiez la commande avant d'en envoyer une autre.",
    },
    privacy: "Données personnelles",
    privacyLead: "Pour un client qui demande à voir ses données ou à les faire effacer.",
    export: "Exporter ses données",
    erasure: {
      verb: "Effacer le client",
      ask: (name) => `Effacer ${name} pour de bon ?`,
      word: "EFFACER",
      typeIt: "Saisissez EFFACER pour confirmer",
      done: (count) => `Client effacé. Conversations effacées : ${count}.`,
      scrubPending:
        "Client effacé. Le fichier de la base n'a pas encore pu être nettoyé : un nouvel essai a lieu chaque minute.",
      points: [
        "Sa fiche, ses conversations et ses demandes en attente sont supprimées.",
        "Les commandes et les écritures restent, sans nom ni adresse : terminez d'abord ses tâches.",
        "Effacez aussi ce client de votre système, sinon le prochain import le rétablira.",
      ],
    },
  },
};

export const customers = { en, fr };
