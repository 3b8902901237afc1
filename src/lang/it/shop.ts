// What the shop's code says to customers in Italian. Amounts arrive formatted.
import type { shop as english } from "../en/shop.ts";

export const PERSON = "Se lo desidera, posso passarLe un operatore.";
const WILL_TELL = "La avviseremo qui non appena avremo la conferma.";

const nothingPaid = (order: string) =>
  `Per l'ordine ${order} non è stato pagato nulla, quindi non c'è nulla da rimborsare.`;
const alreadyRefunded = (order: string) => `L'ordine ${order} è già stato rimborsato per intero.`;

/** A payment method comes with its article, which merges with "su". */
const on = (method: string) => `su ${method}`.replace(/^su il /, "sul ").replace(/^su la /, "sulla ");

export const shop: typeof english = {
  orderNotFound: "Non trovo questo ordine tra i Suoi.",
  productNotFound: "Non trovo questo prodotto nel catalogo.",
  nearProducts: (names) => `Non è un codice articolo esatto. Quello che più si avvicina: ${names}.`,
  noAccount: `Il Suo account non risulta ancora negli archivi del negozio. ${PERSON}`,
  shopUnreachable: `Al momento non riesco a consultare i dati del negozio. La prego di riprovare tra poco. ${PERSON}`,
  customerNotFound: "Questo cliente non esiste.",
  andMore: (count) => `… e ${count} in più`,

  order: {
    recap: (lines, shipping, total) => `Ecco il Suo ordine:\n${lines}\nSpedizione: ${shipping}\nTotale: ${total}`,
    goesTo: (address) => `Indirizzo di consegna: ${address}`,
    noAddress: "Il nostro team Le chiederà un indirizzo di consegna.",
    receipt: (order, total) =>
      `Il Suo ordine ${order} è stato registrato, per un totale di ${total}. Non Le è stato addebitato nulla: il nostro team La contatterà per il pagamento e la consegna.`,
    receiptWithLink: (order, total) =>
      `Il Suo ordine ${order} è stato registrato, per un totale di ${total}. Non Le è stato addebitato nulla: tra poco riceverà qui un link per pagare.`,
    unknownCustomer: `Il Suo account non risulta ancora negli archivi del negozio, quindi non posso ordinare per Lei. ${PERSON}`,
    outOfStock: (name, left) =>
      `${left === 0 ? `L'articolo ${name} è esaurito.` : `Abbiamo solo ${left} × ${name}.`} ${PERSON}`,
    quantityLimit: (name, most) => `Posso ordinare al massimo ${most} × ${name} alla volta. ${PERSON}`,
    totalLimit: (most) => `Non posso accettare un ordine superiore a ${most}. ${PERSON}`,
    unpaidLimit: `Ha già degli ordini in attesa di pagamento. Non posso riservare altri articoli finché uno di essi non viene pagato o annullato. ${PERSON}`,
  },

  refund: {
    recap: (order, amount) => `Rimborso di ${amount} per l'ordine ${order}.`,
    goesTo: (method) => `Sarà accreditato ${on(method)}.`,
    receipt: (order, amount) =>
      `Il Suo rimborso di ${amount} per l'ordine ${order} è stato registrato. Il nostro team provvederà all'accredito.`,
    requested: (order, amount) =>
      `Il Suo rimborso di ${amount} per l'ordine ${order} è stato richiesto ed è in attesa presso il nostro servizio di pagamento. La avviseremo qui non appena sarà pagato.`,
    invalid_amount: "L'importo deve essere maggiore di zero e non avere più decimali di quelli previsti dalla valuta.",
    not_shipped: (order) =>
      `Posso rimborsare solo un ordine spedito o consegnato, e l'ordine ${order} non lo è. ${PERSON}`,
    nothing_paid: nothingPaid,
    already_refunded: alreadyRefunded,
    refund_in_progress: (order) => `È già in corso il rimborso di tutto l'importo residuo dell'ordine ${order}.`,
    exceeds_refundable: (order, most) => `Per l'ordine ${order} posso rimborsare al massimo ${most}.`,
  },

  cancel: {
    recap: (order) => `Annullamento dell'ordine ${order}.`,
    moreLines: (count) =>
      `… e ${count} in più. Sarà annullato l'intero ordine; me ne chieda i dettagli per vedere il resto.`,
    receipt: (order) => `Il Suo ordine ${order} è stato annullato.`,
    requested: (order) => `L'annullamento dell'ordine ${order} è stato richiesto. ${WILL_TELL}`,
    reasons: (reasons) => `Posso annullare un ordine solo per uno di questi motivi: ${reasons}. ${PERSON}`,
  },

  orderAddress: {
    recap: (order, address) => `Nuovo indirizzo di consegna per l'ordine ${order}: ${address}`,
    receipt: (order, address) => `L'indirizzo di consegna dell'ordine ${order} ora è: ${address}`,
    requested: (order, address) =>
      `È stato richiesto un nuovo indirizzo di consegna per l'ordine ${order}: ${address}. ${WILL_TELL}`,
  },

  customerAddress: {
    recap: (address) => `Nuovo indirizzo del Suo account (gli ordini esistenti mantengono il loro): ${address}`,
    receipt: (address) => `L'indirizzo del Suo account ora è: ${address}`,
  },

  items: {
    recap: (order, swaps, oldTotal, total) =>
      `Modifica dell'ordine ${order}:\n${swaps}\nTotale precedente: ${oldTotal}\nNuovo totale: ${total}`,
    final: "Controlli che non manchi nulla: in seguito l'ordine non potrà più essere modificato né annullato.",
    receipt: (order, oldTotal, total) =>
      `Il Suo ordine ${order} è stato modificato. Il totale era di ${oldTotal} e ora è di ${total}.`,
  },

  payment: {
    recap: (order, amount, method) =>
      `Spostare ${on(method)} il pagamento di ${amount} dell'ordine ${order}. Il pagamento precedente Le sarà restituito dopo l'incasso di quello nuovo.`,
    receipt: (order, amount, method) =>
      `La Sua richiesta per l'ordine ${order} è stata registrata. Il nostro team addebiterà ${amount} ${on(method)}, poi Le restituirà il pagamento precedente.`,
  },

  return: {
    recap: (order) => `Reso per l'ordine ${order}:`,
    receipt: (order) => `Il Suo reso per l'ordine ${order} è stato registrato.`,
    requested: (order) =>
      `Il Suo reso per l'ordine ${order} è stato richiesto, e il nostro team deve ancora accettarlo.`,
  },

  exchange: {
    recap: (order) => `Cambio per l'ordine ${order}:`,
    costs: (old, next) => `La merce che restituisce è costata ${old}, quella nuova costa ${next}.`,
    receipt: (order) =>
      `Il Suo cambio per l'ordine ${order} è stato registrato. Il nostro team spedirà la merce sostitutiva all'arrivo dei Suoi articoli.`,
  },

  returns: {
    howToSend: "Il nostro team Le indicherà come restituire gli articoli.",
    back: (amount, method) => `Una volta ricevuti gli articoli, Le rimborseremo ${amount} ${on(method)}.`,
    toCollect: (amount, method) =>
      `Una volta ricevuti gli articoli, il nostro team addebiterà ${amount} ${on(method)}.`,
    nothingDue: "Non c'è nulla da pagare né da rimborsare.",
    once: "Controlli che non manchi nulla: per ogni ordine è possibile un solo reso o cambio.",
  },

  money: {
    back: (amount, method) => `Le rimborseremo ${amount} ${on(method)}.`,
    booked: (amount, method) =>
      `È stato registrato un rimborso di ${amount}, che il nostro team accrediterà ${on(method)}.`,
    requested: (amount, method) =>
      `Un rimborso di ${amount} ${on(method)} è in attesa; La avviseremo qui non appena sarà pagato.`,
    toCollect: (amount, method) => `Il nostro team addebiterà ${amount} in più ${on(method)}.`,
  },

  refusals: {
    order_cancelled: (order) => `L'ordine ${order} è stato annullato.`,
    too_late_to_change: (order) => `È troppo tardi perché io possa modificare o annullare l'ordine ${order}. ${PERSON}`,
    change_in_progress: (order) => `Una richiesta precedente per l'ordine ${order} è ancora in corso. ${PERSON}`,
    already_changed: (order) => `L'ordine ${order} è già stato modificato, quindi non posso farlo. ${PERSON}`,
    payment_outstanding: (order) =>
      `Il nostro team deve ancora incassare il pagamento dell'ultima modifica all'ordine ${order}. ${PERSON}`,
    refund_in_progress: (order) => `Prima deve concludersi un rimborso per l'ordine ${order}. ${PERSON}`,
    total_limit: (order) => `Così l'ordine ${order} supererebbe l'importo massimo che posso accettare. ${PERSON}`,
    item_not_in_order: (order) => `Uno di questi articoli non fa parte dell'ordine ${order}.`,
    quantity_exceeded: (order) => `Nell'ordine ${order} non restano così tanti pezzi di uno di questi articoli.`,
    item_not_returnable: (order) =>
      `Uno di questi articoli dell'ordine ${order} non risulta spedito, oppure non può essere restituito. ${PERSON}`,
    same_variant: () => `Un articolo può essere cambiato solo con una variante diversa. ${PERSON}`,
    not_a_variant: () => "Un articolo può essere cambiato solo con un'altra variante dello stesso prodotto.",
    variant_unavailable: () => "Una delle nuove varianti non è disponibile in questa quantità.",
    unknown_payment_method: () => "Non trovo questo metodo di pagamento tra i Suoi.",
    gift_card_insufficient: () => "Il saldo della carta regalo non è sufficiente.",
    refund_method_not_allowed: (order) =>
      `Il rimborso non può andare su questo metodo di pagamento. Può andare su quello con cui è stato pagato l'ordine ${order}.`,
    same_payment_method: (order) => `Questo è già il metodo di pagamento dell'ordine ${order}.`,
    no_payment_to_move: (order) => `L'ordine ${order} non ha alcun pagamento da spostare. ${PERSON}`,
    not_delivered: (order) => `L'ordine ${order} non è stato consegnato, quindi non si può ancora restituire nulla.`,
    return_window_closed: (order) => `Il termine per restituire gli articoli dell'ordine ${order} è scaduto. ${PERSON}`,
    already_returned: (order) => `Per l'ordine ${order} c'è già stato un reso o un cambio. ${PERSON}`,
    nothing_paid: nothingPaid,
    already_refunded: alreadyRefunded,
  },

  // Each brings its own article and possessive, since their genders differ.
  methods: {
    original: "il Suo metodo di pagamento originale",
    card: "la Sua carta",
    paypal: "il Suo conto PayPal",
    gift_card: "la Sua carta regalo",
    other: "il Suo metodo di pagamento",
  },

  notices: {
    paidBack: (order, amount) => `Il nostro team Le ha rimborsato ${amount} per l'ordine ${order}.`,
    refundDropped: (order, amount) =>
      `Il nostro team ha chiuso il rimborso di ${amount} per l'ordine ${order} senza pagarlo. ${PERSON}`,
    paid: (order) => `Abbiamo ricevuto il Suo pagamento per l'ordine ${order}.`,
    shipped: (order) => `Il Suo ordine ${order} è stato spedito.`,
    cancelledUnpaid: (order) => `Il Suo ordine ${order} non è stato pagato, quindi è stato annullato.`,
    changeUndone: (order) =>
      `Non siamo riusciti a incassare il pagamento per la modifica dell'ordine ${order}, che quindi torna com'era.`,
    changeDropped: (order) =>
      `Il nostro team non ha potuto dare seguito alla Sua richiesta per l'ordine ${order}, che quindi resta invariato. ${PERSON}`,
    received: (order) => `Abbiamo ricevuto gli articoli dell'ordine ${order} che ci ha restituito.`,
    returnRefused: (order) =>
      `Il nostro team ha chiuso il Suo reso o cambio per l'ordine ${order} senza accettarlo. ${PERSON}`,
    replacementShipped: (order) => `La merce sostitutiva per l'ordine ${order} è stata spedita.`,
  },

  connectorTasks: {
    refunded: (order, amount) =>
      `Il Suo rimborso di ${amount} per l'ordine ${order} è stato pagato. La Sua banca potrebbe impiegare qualche giorno a mostrarlo.`,
    refundFailed: (order, amount) =>
      `Il Suo rimborso di ${amount} per l'ordine ${order} non è andato a buon fine. Se ne occuperà il nostro team.`,
    refundUnknown: (order, amount) =>
      `Non sappiamo ancora se il Suo rimborso di ${amount} per l'ordine ${order} sia andato a buon fine. Il nostro team lo verificherà.`,
    withStaff: (order) =>
      `Non siamo riusciti a confermare la Sua richiesta per l'ordine ${order}. Se ne occuperà il nostro team.`,
    link: (order, link) => `Può pagare l'ordine ${order} qui: ${link}`,
    noLink: (order) =>
      `Al momento l'ordine ${order} non può essere pagato tramite link. Il nostro team La contatterà per il pagamento.`,
  },

  handoff: {
    recap: "Passare la conversazione a un operatore.",
    receipt: (ticket) =>
      `Ho inoltrato questa conversazione al nostro team (ticket ${ticket}). Un operatore Le risponderà qui.`,
  },
};
