// What the desk's code says or mails to customers in Italian. Amounts and dates arrive formatted.
import type { desk as english } from "../en/desk.ts";

export const desk: typeof english = {
  away: (until) => `Il nostro team sarà di nuovo disponibile ${until}.`,
  awayMail: "Se abbiamo il Suo indirizzo e-mail, riceverà la risposta anche lì.",
  resolved: (ticket) =>
    `Il nostro team ha contrassegnato il ticket ${ticket} come risolto. Se ha ancora bisogno di aiuto, ci scriva qui.`,
  services: {
    notFound: "Non ho trovato nulla con questi dati.",
    noEmail: "Serve un indirizzo e-mail, e il Suo account non ne ha uno.",
    unreachable:
      "Al momento il servizio non è raggiungibile, quindi non è stato fatto nulla. La prego di riprovare più tardi.",
    refused: "Non è stato possibile farlo, e non è cambiato nulla.",
  },
  notInHelp: "Le nostre pagine di assistenza non lo indicano. Se lo desidera, posso passarLe un operatore.",

  mail: {
    subject: (shop, topic) => (shop ? `${shop}: ${topic}` : topic),
    codeSubject: "Il Suo codice di accesso",
    code: (code, minutes) =>
      `Il Suo codice è ${code}\n\nLo inserisca nel modulo di accesso della chat entro ${minutes} minuti. Nessuno del nostro team glielo chiederà mai.\n\nSe non ha richiesto un codice, può ignorare questa e-mail.`,
    replySubject: "Abbiamo risposto al Suo messaggio",
    outcomeSubject: "Aggiornamenti sulla Sua richiesta",
    greeting: "Buongiorno,",
    staffWrote: (name, text) => `${name} ha scritto:\n${text}`,
    filesInChat: "Può scaricare gli allegati nella chat.",
    howToAnswer: (site) => `Per rispondere, apra la chat ${site ? `su ${site}` : "sul nostro sito"}.`,
    noSubject: "Il Suo messaggio",
  },

  channel: {
    howToConfirm: (deadline) =>
      `Per procedere, apra questo link e prema il pulsante. Vale una sola volta, fino al ${deadline}.`,
    confirmLink: "Controlla e conferma",
    stillWaits: "Questo attende ancora la Sua conferma. Se non lo desidera più, non deve fare nulla.",
    recapDropped:
      "La richiesta che attendeva la Sua conferma non è stata eseguita, e il suo link non funziona più. Se la desidera ancora, ce lo faccia sapere.",
    choices: "Per continuare, risponda con una di queste lettere:",
    unknownAddress:
      "Non so di quale account si tratti. Ci invii un nuovo messaggio dall'indirizzo usato per l'ordine, oppure acceda nella chat.",
    byAi: "Questa risposta è stata scritta da un'IA. Può chiedere un operatore in qualsiasi momento.",
    byCode: "Questa risposta è automatica. Può chiedere un operatore in qualsiasi momento.",
    chatLink: "Continua nella chat",
    ratingLink: "Valuta il nostro aiuto",
  },

  link: {
    title: "La Sua richiesta",
    nothingYet: "Non viene fatto nulla finché non conferma.",
    confirm: "Conferma",
    decline: "Non procedere",
    isOver: "Questo link non è più valido. Se ha ancora bisogno di aiuto, ci scriva di nuovo.",
    newLink: "Le abbiamo inviato un nuovo link per confermarlo.",
    personAsked: "Ha chiesto di parlare con un operatore.",
    withStaff: "Il nostro team ha la Sua richiesta e Le scriverà.",
  },
};
