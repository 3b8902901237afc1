// What customers read in Italian of claims, returns, withdrawal and delivery. Amounts and dates arrive formatted.
import type { remedies as english } from "../en/remedies.ts";
import { PERSON } from "./shop.ts";

export const remedies: typeof english = {
  deliversOnlyTo: (countries) => `Consegniamo solo in questi Paesi: ${countries}.`,
  withDelivery: (amount) => `L'importo comprende ${amount} di spese di spedizione.`,
  goodwill: (order, amount) => `Rimborso di cortesia di ${amount} sull'ordine ${order}.`,
  tooLateToCancel: (order) =>
    `L'ordine ${order} era già partito, quindi non abbiamo potuto annullarlo. Potrà chiederne qui il reso quando arriverà.`,
  tooLateToMove: (order) => `L'ordine ${order} era già partito, quindi andrà all'indirizzo precedente. ${PERSON}`,
  tooLateToRemove: (order) =>
    `Quegli articoli dell'ordine ${order} erano già partiti, quindi restano nell'ordine. Potrà chiederne qui il reso quando arriveranno.`,

  returns: {
    portal: (link) => `Può organizzare il reso qui: ${link}`,
    fee: (amount) => `Si applica un costo di ${amount}.`,
    notAccepted: (goods) => `Non abbiamo potuto accettare questi articoli: ${goods}. ${PERSON}`,
  },

  claim: {
    recaps: {
      damaged: (order) => `Danneggiato, nell'ordine ${order}:`,
      wrong_item: (order) => `Ordinato in ${order}, ma è arrivato altro:`,
      missing: (order) => `Mancante nell'ordine ${order}:`,
      lost: (order) => `Mai ricevuto, dall'ordine ${order}:`,
    },
    replacement: "Glieli inviamo di nuovo, gratuitamente. Non deve restituire nulla.",
    notSent: "Ciò che non è ancora partito non verrà spedito.",
    replacementBooked: (order) =>
      `La Sua sostituzione gratuita per l'ordine ${order} è registrata. La avviseremo qui quando ci saranno novità.`,
    replacementOrdered: (order) => `La sostituzione per l'ordine ${order} è in preparazione.`,
    replacementDropped: (order) =>
      `Il nostro team non ha potuto spedire la sostituzione per l'ordine ${order}. Può chiedere qui un'altra soluzione.`,
    notLostYet: (order, date) =>
      `L'ordine ${order} potrebbe essere ancora in viaggio. Se non arriva entro il giorno ${date}, me lo dica e potrò considerarlo smarrito.`,
    mayTurnUp: (order, date) =>
      `L'ordine ${order} risulta consegnato, e spesso questi pacchi si ritrovano da un vicino o in un punto di ritiro. Se non salta fuori entro il giorno ${date}, me lo dica e potrò considerarlo smarrito.`,
  },

  withdrawal: {
    recap: (order) => `Recedo dal contratto per questi articoli dell'ordine ${order}:`,
    receipt: (order) => `Abbiamo ricevuto il Suo recesso per l'ordine ${order}.`,
    notSent: "Quelli non ancora partiti verranno trattenuti, quindi restituisce solo ciò che ha ricevuto.",
    hasLeft: (order) =>
      `Non è stato possibile fermare l'ordine ${order}. Il Suo recesso resta valido: La preghiamo di restituire gli articoli quando arriveranno.`,
  },

  refusals: {
    return_first: (order) =>
      `Per l'ordine ${order} rimborsiamo gli articoli una volta restituiti. Può chiedere un reso, oppure dirmi se hanno qualche problema.`,
    item_excluded: (order) => `Uno di questi articoli dell'ordine ${order} è escluso dal reso. ${PERSON}`,
    status_unknown: (order) =>
      `L'ordine ${order} ha uno stato che non conosco, quindi non posso modificarlo né rimborsarlo. ${PERSON}`,
    other_currency: (order) =>
      `L'ordine ${order} è in un'altra valuta, quindi non posso fare questo calcolo. ${PERSON}`,
    delivery_fee_differs: (order) =>
      `La spedizione in quel Paese ha un costo diverso, quindi non posso inviarvi l'ordine ${order}. ${PERSON}`,
    unknown_product: () => "Non trovo uno di questi prodotti nel catalogo.",
    item_unavailable: () => "Uno di questi prodotti non è disponibile in quella quantità.",
    quantity_limit: (order) =>
      `L'ordine ${order} conterrebbe più pezzi di un prodotto di quanti possa accettarne. ${PERSON}`,
    nothing_left_to_ship: (order) => `Nell'ordine ${order} non resterebbe nulla. Posso invece annullarlo.`,
    problem_not_covered: () => `Questo tipo di problema deve essere esaminato dal nostro team. ${PERSON}`,
    only_replaced: () => `Per questo problema posso offrire una sostituzione, ma non un rimborso. ${PERSON}`,
    only_refunded: () => `Per questo problema posso offrire un rimborso, ma non una sostituzione. ${PERSON}`,
    not_shipped_yet: (order) => `L'ordine ${order} non è ancora stato spedito.`,
    still_to_come: (order) =>
      `Alcuni di questi articoli dell'ordine ${order} non sono ancora partiti e devono ancora arrivare. Se preferisce non aspettare, li segnali come mancanti e chieda un rimborso.`,
    already_claimed: (order) =>
      `Nell'ordine ${order} non restano così tanti di questi articoli senza sostituzione, rimborso o reso. ${PERSON}`,
    claim_window_closed: (order) => `Il termine per segnalare un problema con l'ordine ${order} è scaduto. ${PERSON}`,
    photo_needed: () => "Mi invii una foto che mostri il problema, e potrò proseguire.",
    replacement_unavailable: () =>
      "Uno di questi articoli è esaurito, quindi non posso sostituirlo. Può chiedere un rimborso, oppure un operatore.",
    partly_refunded: (order) =>
      `Per una parte dell'ordine ${order} c'è già un rimborso, quindi non posso anche sostituire tutto questo. ${PERSON}`,
    already_replaced: (order) =>
      `Per gli articoli dell'ordine ${order} c'è già una sostituzione, quindi non posso restituire altro. ${PERSON}`,
    nothing_to_refund: (order) =>
      `Questi articoli dell'ordine ${order} erano gratuiti, quindi non c'è nulla da rimborsare.`,
    goodwill_used: (order) => `L'ordine ${order} ha già avuto un rimborso di cortesia. ${PERSON}`,
    nothing_left_to_withdraw: (order) => `Per tutto l'ordine ${order} c'è già un reso o un rimborso. ${PERSON}`,
  },
};
