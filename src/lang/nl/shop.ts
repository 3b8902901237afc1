// What the shop's code says to customers in Dutch. Amounts arrive formatted.
import type { shop as english } from "../en/shop.ts";

export const PERSON = "Als u wilt, verbind ik u door met een medewerker.";
const WILL_TELL = "We laten het u hier weten zodra dit is bevestigd.";

const nothingPaid = (order: string) => `Voor bestelling ${order} is niets betaald, dus er valt niets terug te betalen.`;
const alreadyRefunded = (order: string) => `Bestelling ${order} is al volledig terugbetaald.`;

export const shop: typeof english = {
  orderNotFound: "Ik kan die bestelling niet vinden tussen uw bestellingen.",
  productNotFound: "Ik kan dat product niet vinden in het assortiment.",
  nearProducts: (names) => `Dat is geen exact artikelnummer. Dit komt het dichtst in de buurt: ${names}.`,
  noAccount: `Uw account staat nog niet in de administratie van de winkel. ${PERSON}`,
  shopUnreachable: `Ik kan de gegevens van de winkel nu niet raadplegen. Probeert u het zo nog eens. ${PERSON}`,
  customerNotFound: "Die klant bestaat niet.",
  andMore: (count) => `… en nog ${count}`,

  order: {
    recap: (lines, shipping, total) => `Dit is uw bestelling:\n${lines}\nVerzendkosten: ${shipping}\nTotaal: ${total}`,
    goesTo: (address) => `Bezorgadres: ${address}`,
    noAddress: "Ons team zal u om een bezorgadres vragen.",
    receipt: (order, total) =>
      `Uw bestelling ${order} van ${total} is geplaatst. Er is niets afgeschreven: ons team neemt contact met u op over de betaling en de bezorging.`,
    receiptWithLink: (order, total) =>
      `Uw bestelling ${order} van ${total} is geplaatst. Er is niets afgeschreven: u ontvangt hier zo een betaallink.`,
    unknownCustomer: `Uw account staat nog niet in de administratie van de winkel, dus ik kan niet voor u bestellen. ${PERSON}`,
    outOfStock: (name, left) =>
      `${left === 0 ? `Het artikel ${name} is uitverkocht.` : `We hebben nog maar ${left} × ${name}.`} ${PERSON}`,
    quantityLimit: (name, most) => `Ik kan maximaal ${most} × ${name} tegelijk bestellen. ${PERSON}`,
    totalLimit: (most) => `Ik kan geen bestelling van meer dan ${most} aannemen. ${PERSON}`,
    unpaidLimit: `U hebt al bestellingen die nog niet betaald zijn. Ik kan pas meer artikelen reserveren als een daarvan is betaald of geannuleerd. ${PERSON}`,
  },

  refund: {
    recap: (order, amount) => `Terugbetaling van ${amount} voor bestelling ${order}.`,
    goesTo: (method) => `Het bedrag gaat terug naar uw ${method}.`,
    receipt: (order, amount) =>
      `Uw terugbetaling van ${amount} voor bestelling ${order} is geregistreerd. Ons team betaalt het bedrag aan u terug.`,
    requested: (order, amount) =>
      `Uw terugbetaling van ${amount} voor bestelling ${order} is aangevraagd en in behandeling bij onze betaaldienst. We laten het u hier weten zodra het bedrag is uitbetaald.`,
    invalid_amount: "Het bedrag moet hoger zijn dan nul en mag niet meer decimalen hebben dan de valuta.",
    not_shipped: (order) =>
      `Ik kan alleen een verzonden of bezorgde bestelling terugbetalen, en dat geldt niet voor ${order}. ${PERSON}`,
    nothing_paid: nothingPaid,
    already_refunded: alreadyRefunded,
    refund_in_progress: (order) => `De terugbetaling van het hele resterende bedrag van bestelling ${order} loopt al.`,
    exceeds_refundable: (order, most) => `Voor bestelling ${order} kan ik maximaal ${most} terugbetalen.`,
  },

  cancel: {
    recap: (order) => `Annulering van bestelling ${order}.`,
    moreLines: (count) =>
      `… en nog ${count}. De hele bestelling wordt geannuleerd; vraag er gerust naar als u de rest wilt zien.`,
    receipt: (order) => `Uw bestelling ${order} is geannuleerd.`,
    requested: (order) => `De annulering van bestelling ${order} is aangevraagd. ${WILL_TELL}`,
    reasons: (reasons) => `Ik kan een bestelling alleen om een van deze redenen annuleren: ${reasons}. ${PERSON}`,
  },

  orderAddress: {
    recap: (order, address) => `Nieuw bezorgadres voor bestelling ${order}: ${address}`,
    receipt: (order, address) => `Het bezorgadres van bestelling ${order} is nu: ${address}`,
    requested: (order, address) =>
      `Voor bestelling ${order} is een nieuw bezorgadres aangevraagd: ${address}. ${WILL_TELL}`,
  },

  customerAddress: {
    recap: (address) => `Nieuw adres voor uw account (bestaande bestellingen houden hun adres): ${address}`,
    receipt: (address) => `Het adres van uw account is nu: ${address}`,
  },

  items: {
    recap: (order, swaps, oldTotal, total) =>
      `Wijziging van bestelling ${order}:\n${swaps}\nOud totaal: ${oldTotal}\nNieuw totaal: ${total}`,
    final: "Controleer of er niets ontbreekt: hierna kan de bestelling niet meer worden gewijzigd of geannuleerd.",
    receipt: (order, oldTotal, total) =>
      `Uw bestelling ${order} is gewijzigd. Het totaal was ${oldTotal} en is nu ${total}.`,
  },

  payment: {
    recap: (order, amount, method) =>
      `De betaling van ${amount} voor bestelling ${order} omzetten naar uw ${method}. U krijgt uw eerdere betaling terug zodra de nieuwe is ontvangen.`,
    receipt: (order, amount, method) =>
      `Uw verzoek voor bestelling ${order} is geregistreerd. Ons team int ${amount} via uw ${method} en stort daarna uw eerdere betaling terug.`,
  },

  return: {
    recap: (order) => `Retour uit bestelling ${order}:`,
    receipt: (order) => `Uw retour voor bestelling ${order} is geregistreerd.`,
    requested: (order) =>
      `Uw retour voor bestelling ${order} is aangevraagd en moet nog door ons team worden geaccepteerd.`,
  },

  exchange: {
    recap: (order) => `Omruiling voor bestelling ${order}:`,
    costs: (old, next) => `Wat u terugstuurt kostte ${old}, en wat u ervoor krijgt kost ${next}.`,
    receipt: (order) =>
      `Uw omruiling voor bestelling ${order} is geregistreerd. Ons team verstuurt de vervanging zodra uw artikelen binnen zijn.`,
  },

  returns: {
    howToSend: "Ons team laat u weten hoe u de artikelen kunt terugsturen.",
    back: (amount, method) => `Zodra we de artikelen hebben ontvangen, betalen we ${amount} terug via uw ${method}.`,
    toCollect: (amount, method) => `Zodra we de artikelen hebben ontvangen, int ons team ${amount} via uw ${method}.`,
    nothingDue: "Er hoeft niets te worden bijbetaald of terugbetaald.",
    once: "Controleer of er niets ontbreekt: per bestelling kunt u maar één keer retourneren of ruilen.",
  },

  money: {
    back: (amount, method) => `We betalen ${amount} terug via uw ${method}.`,
    booked: (amount, method) =>
      `Er is een terugbetaling van ${amount} geregistreerd, die ons team via uw ${method} uitbetaalt.`,
    requested: (amount, method) =>
      `Een terugbetaling van ${amount} via uw ${method} is in behandeling. We laten het u hier weten zodra het bedrag is uitbetaald.`,
    toCollect: (amount, method) => `Ons team int ${amount} extra via uw ${method}.`,
  },

  refusals: {
    order_cancelled: (order) => `Bestelling ${order} is geannuleerd.`,
    too_late_to_change: (order) => `Ik kan bestelling ${order} helaas niet meer wijzigen of annuleren. ${PERSON}`,
    change_in_progress: (order) => `Een eerder verzoek over bestelling ${order} is nog in behandeling. ${PERSON}`,
    already_changed: (order) => `Bestelling ${order} is al gewijzigd, dus dat kan ik niet doen. ${PERSON}`,
    payment_outstanding: (order) =>
      `Ons team moet de betaling voor de laatste wijziging van bestelling ${order} nog innen. ${PERSON}`,
    refund_in_progress: (order) => `Eerst moet een terugbetaling voor bestelling ${order} worden afgerond. ${PERSON}`,
    total_limit: (order) => `Daarmee komt bestelling ${order} boven het maximumbedrag dat ik kan aannemen. ${PERSON}`,
    item_not_in_order: (order) => `Een van die artikelen zit niet in bestelling ${order}.`,
    quantity_exceeded: (order) => `Van een van die artikelen zijn er in bestelling ${order} niet zoveel over.`,
    item_not_returnable: (order) =>
      `Een van die artikelen uit bestelling ${order} staat niet als verzonden geregistreerd of kan niet worden geretourneerd. ${PERSON}`,
    same_variant: () => `Een artikel kan alleen worden geruild voor een andere variant. ${PERSON}`,
    not_a_variant: () => "Een artikel kan alleen worden geruild voor een andere variant van hetzelfde product.",
    variant_unavailable: () => "Een van de nieuwe varianten is niet in dat aantal beschikbaar.",
    unknown_payment_method: () => "Ik kan die betaalmethode niet vinden in uw account.",
    gift_card_insufficient: () => "Het saldo van de cadeaukaart is daarvoor te laag.",
    refund_method_not_allowed: (order) =>
      `Terugbetalen via die betaalmethode kan niet. Het kan wel via de methode waarmee bestelling ${order} is betaald.`,
    same_payment_method: (order) => `Dat is al de betaalmethode van bestelling ${order}.`,
    no_payment_to_move: (order) => `Bij bestelling ${order} is er geen betaling om over te zetten. ${PERSON}`,
    not_delivered: (order) => `Bestelling ${order} is nog niet bezorgd, dus u kunt nog niets terugsturen.`,
    return_window_closed: (order) => `De retourtermijn van bestelling ${order} is verstreken. ${PERSON}`,
    already_returned: (order) => `Voor bestelling ${order} is al een keer iets geretourneerd of geruild. ${PERSON}`,
    nothing_paid: nothingPaid,
    already_refunded: alreadyRefunded,
  },

  methods: {
    original: "oorspronkelijke betaalmethode",
    card: "kaart",
    paypal: "PayPal-rekening",
    gift_card: "cadeaukaart",
    other: "betaalmethode",
  },

  notices: {
    paidBack: (order, amount) => `Ons team heeft ${amount} terugbetaald voor bestelling ${order}.`,
    refundDropped: (order, amount) =>
      `Ons team heeft de terugbetaling van ${amount} voor bestelling ${order} afgesloten zonder uit te betalen. ${PERSON}`,
    paid: (order) => `We hebben uw betaling voor bestelling ${order} ontvangen.`,
    shipped: (order) => `Uw bestelling ${order} is verzonden.`,
    cancelledUnpaid: (order) => `Uw bestelling ${order} is niet betaald en is daarom geannuleerd.`,
    changeUndone: (order) =>
      `We konden de betaling voor de wijziging van bestelling ${order} niet innen, dus de bestelling is weer zoals ze was.`,
    changeDropped: (order) =>
      `Ons team kon uw verzoek over bestelling ${order} niet uitvoeren, dus de bestelling blijft ongewijzigd. ${PERSON}`,
    received: (order) => `We hebben de artikelen ontvangen die u uit bestelling ${order} hebt teruggestuurd.`,
    returnRefused: (order) =>
      `Ons team heeft uw retour of omruiling voor bestelling ${order} niet geaccepteerd. ${PERSON}`,
    replacementShipped: (order) => `De vervanging voor bestelling ${order} is verzonden.`,
  },

  connectorTasks: {
    refunded: (order, amount) =>
      `Uw terugbetaling van ${amount} voor bestelling ${order} is uitbetaald. Het kan een paar dagen duren voordat u dit bij uw bank ziet.`,
    refundFailed: (order, amount) =>
      `Uw terugbetaling van ${amount} voor bestelling ${order} is niet gelukt. Ons team pakt dit op.`,
    refundUnknown: (order, amount) =>
      `We weten nog niet of uw terugbetaling van ${amount} voor bestelling ${order} is gelukt. Ons team zoekt het uit.`,
    withStaff: (order) => `We konden uw verzoek over bestelling ${order} niet bevestigen. Ons team pakt dit op.`,
    link: (order, link) => `U kunt bestelling ${order} hier betalen: ${link}`,
    noLink: (order) =>
      `Bestelling ${order} kan nu niet via een link worden betaald. Ons team neemt contact met u op over de betaling.`,
  },

  handoff: {
    recap: "Het gesprek overdragen aan een medewerker.",
    receipt: (ticket) =>
      `Ik heb dit gesprek doorgegeven aan ons team (ticket ${ticket}). Een medewerker antwoordt u hier.`,
  },
};
