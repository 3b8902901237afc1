const en = {
  failures: {
    lead: "E-mails, webhooks and extensions' work that Guichet has given up on. Mend the cause, then try again.",
    retryAll: "Try all again",
    retried: (count: number) => `Back in the queue: ${count}.`,
    attempts: (count: number) => (count === 1 ? "1 attempt" : `${count} attempts`),
    more: "These are the latest. Trying all again includes the others.",
    empty: {
      title: "Nothing has been given up",
      text: "A send that fails is tried again for about a day before it appears here.",
    },
    kinds: {
      answer: "Answering a message that came in",
      reply: "Preparing a reply to a customer",
      send: "Sending a message to a customer",
      forget_messages: "Erasing old messages that were set aside",
      notice: "E-mail to a customer",
      withdrawal_acknowledgement: "Acknowledgement of a withdrawal",
      withdrawal_receipt: "Receipt of a withdrawal",
      withdrawal_ticket: "Ticket for a withdrawal",
      withdrawal_unconfirmed: "Ticket for a withdrawal that was not confirmed",
      sign_in_code: "Sign-in code",
      webhook: "Webhook",
      refresh: "Reading from the shop",
      tell: "Chat message to a customer",
      extension: "An extension's follow-up of an event",
      errand: "Follow-up of a payment or an order",
    },
    discard: { verb: "Drop", ask: "Drop this send?", text: "It will never be tried again." },
  },
};

const fr: typeof en = {
  failures: {
    lead: "Les e-mails, webhooks et traitements d'extensions que Guichet a abandonnés. Corrigez la cause, puis réessayez.",
    retryAll: "Tout réessayer",
    retried: (count) => `Remis en file : ${count}.`,
    attempts: (count) => (count === 1 ? "1 essai" : `${count} essais`),
    more: "Ce sont les plus récents. Tout réessayer reprend aussi les autres.",
    empty: {
      title: "Aucun échec d'envoi",
      text: "Un envoi qui échoue est retenté pendant environ un jour avant de figurer ici.",
    },
    kinds: {
      answer: "Réponse à un message reçu",
      reply: "Préparation d'une réponse à un client",
      send: "Envoi d'un message à un client",
      forget_messages: "Effacement des anciens messages écartés",
      notice: "E-mail à un client",
      withdrawal_acknowledgement: "Accusé de réception d'une rétractation",
      withdrawal_receipt: "Reçu d'une rétractation",
      withdrawal_ticket: "Ticket pour une rétractation",
      withdrawal_unconfirmed: "Ticket pour une rétractation non confirmée",
      sign_in_code: "Code de connexion",
      webhook: "Webhook",
      refresh: "Lecture dans la boutique",
      tell: "Message à un client dans le chat",
      extension: "Suivi d'un événement par une extension",
      errand: "Suivi d'un paiement ou d'une commande",
    },
    discard: { verb: "Abandonner", ask: "Abandonner cet envoi ?", text: "Il ne sera plus jamais retenté." },
  },
};

export const failures = { en, fr };
