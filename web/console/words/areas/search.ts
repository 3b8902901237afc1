const en = {
  search: {
    nothing: "Try fewer words, or a name, an e-mail address, an order, a tracking number or a ticket.",
    incomplete: "Older conversations and orders are still being indexed, so some results may be missing.",
    sources: {
      customer: "Customer:",
      staff: "Staff:",
      assistant: "Assistant:",
      note: "Internal note:",
      subject: "Subject:",
      order: "Order:",
      tracking: "Tracking number:",
      ticket: "Ticket:",
      address: "Address:",
      id: "Id:",
    },
  },
};

const fr: typeof en = {
  search: {
    nothing:
      "Essayez avec moins de mots, ou avec un nom, une adresse e-mail, une commande, un numéro de suivi ou un ticket.",
    incomplete: "L'indexation des anciennes conversations et commandes est en cours : il peut manquer des résultats.",
    sources: {
      customer: "Client :",
      staff: "Équipe :",
      assistant: "Assistant :",
      note: "Note interne :",
      subject: "Objet :",
      order: "Commande :",
      tracking: "Numéro de suivi :",
      ticket: "Ticket :",
      address: "Adresse :",
      id: "Identifiant :",
    },
  },
};

export const search = { en, fr };
