const en = {
  tasks: {
    changed: "This task has changed, so nothing was recorded. Read it again.",
    lead: "Booked in Guichet, and for you to carry out.",
    ask: "End this task?",
    final: "This is final, and is recorded under your name.",
    customer: "See the customer",
    erased: "Customer erased: nobody will be told",
    nothingElse: "Nothing else to do",
    accepted: (name: string, quantity: number) => `${name}: how many of the ${quantity} do you accept?`,
    acceptedHint:
      "Only those that you accept are refunded or exchanged, so the amount is worked out again. The customer is told of the others.",
    noneAccepted: "To accept none of them, cancel and choose “Refused, or never came”.",
    order: (id: string) => `Order ${id}`,
    tabs: { open: "To do", done: "Done" },
    empty: {
      open: { title: "Nothing to do", text: "Refunds to pay and orders to ship appear here." },
      done: { title: "No task done yet", text: "Who did what is kept here." },
    },
    kinds: {
      pay_refund: "Pay a refund",
      settle_refund: "Settle a refund",
      settle_change: "Settle a change",
      collect_payment: "Collect a payment",
      fulfil_order: "New order",
      ship_order: "Ship an order",
      stop_order: "Stop an order",
      update_order: "Change an order",
      update_customer: "Change an address",
      receive_return: "Receive a return",
      ship_exchange: "Ship an exchange",
      ship_replacement: "Ship a replacement",
      check_refund_overlap: "Check a refund",
    },
  },
  unknownOutcomes: {
    title: "Did these go through?",
    lead: "Each was sent to another service, which gave no clear answer. Look it up there, then answer here. Until you do, similar requests may be blocked.",
    more: "These are the oldest. Others appear as you answer.",
    reference: "Reference",
    receipt: "Message to the customer (optional)",
    receiptHint:
      "Write it in their language. Left empty, it says that the team has checked and that this went through.",
    recorded: (outcome: string) => `Recorded: ${outcome}.`,
    tooLate: (outcome: string, staff: string | null) =>
      `${staff ?? "The other service"} had already answered: ${outcome}. Nothing was changed.`,
    done: {
      verb: "It went through",
      ask: "Have you checked that it went through?",
      outcome: "it went through",
      consequence: (name: string) => `${name} is told in the chat.`,
    },
    notDone: {
      verb: "It did not go through",
      ask: "Have you checked that it did not go through?",
      outcome: "it did not go through",
      consequence: (name: string) => `${name} is told in the chat. It is not sent again unless they ask again.`,
    },
  },
};

const fr: typeof en = {
  tasks: {
    changed: "Cette tâche a changé : rien n'a été enregistré. Relisez-la.",
    lead: "Enregistré dans Guichet, et à exécuter par vous.",
    ask: "Terminer cette tâche ?",
    final: "C'est définitif, et enregistré à votre nom.",
    customer: "Voir le client",
    erased: "Client effacé : personne ne sera prévenu",
    nothingElse: "Rien d'autre à faire",
    accepted: (name, quantity) => `${name} : combien en acceptez-vous sur ${quantity} ?`,
    acceptedHint:
      "Seuls les articles acceptés sont remboursés ou échangés : le montant est alors recalculé. Le client est informé des autres.",
    noneAccepted: "Pour n'en accepter aucun, annulez et choisissez « Refusé ou jamais arrivé ».",
    order: (id) => `Commande ${id}`,
    tabs: { open: "À faire", done: "Terminées" },
    empty: {
      open: {
        title: "Rien à faire",
        text: "Les remboursements à verser et les commandes à expédier apparaîtront ici.",
      },
      done: { title: "Aucune tâche terminée", text: "Vous verrez ici qui a fait quoi." },
    },
    kinds: {
      pay_refund: "Verser un remboursement",
      settle_refund: "Régulariser un remboursement",
      settle_change: "Régulariser une modification",
      collect_payment: "Encaisser un paiement",
      fulfil_order: "Nouvelle commande",
      ship_order: "Expédier une commande",
      stop_order: "Arrêter une commande",
      update_order: "Modifier une commande",
      update_customer: "Modifier une adresse",
      receive_return: "Réceptionner un retour",
      ship_exchange: "Expédier un échange",
      ship_replacement: "Expédier un remplacement",
      check_refund_overlap: "Vérifier un remboursement",
    },
  },
  unknownOutcomes: {
    title: "Ces demandes ont-elles abouti ?",
    lead: "Chacune a été envoyée à un autre service, qui n'a pas répondu clairement. Vérifiez dans ce service, puis répondez ici. D'ici là, des demandes semblables peuvent être bloquées.",
    more: "Ce sont les plus anciennes. Les autres apparaîtront au fil de vos réponses.",
    reference: "Référence",
    receipt: "Message au client (facultatif)",
    receiptHint: "Écrivez dans sa langue. Sans message, il lira que l'équipe a vérifié et que sa demande a abouti.",
    recorded: (outcome) => `C'est enregistré : ${outcome}.`,
    tooLate: (outcome, staff) => `${staff ?? "L'autre service"} avait déjà répondu : ${outcome}. Rien n'a été modifié.`,
    done: {
      verb: "Elle a abouti",
      ask: "Avez-vous vérifié qu'elle a abouti ?",
      outcome: "la demande a abouti",
      consequence: (name) => `${name} recevra la réponse dans le chat.`,
    },
    notDone: {
      verb: "Elle n'a pas abouti",
      ask: "Avez-vous vérifié qu'elle n'a pas abouti ?",
      outcome: "la demande n'a pas abouti",
      consequence: (name) => `${name} recevra la réponse dans le chat. Rien ne sera renvoyé sans nouvelle demande.`,
    },
  },
};

export const tasks = { en, fr };
