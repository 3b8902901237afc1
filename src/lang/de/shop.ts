// What the shop's code says to customers in German. Amounts arrive formatted.
import type { shop as english } from "../en/shop.ts";

export const PERSON = "Auf Wunsch verbinde ich Sie gern mit unserem Team.";
const WILL_TELL = "Sobald die Bestätigung vorliegt, geben wir Ihnen hier Bescheid.";

const nothingPaid = (order: string) =>
  `Für die Bestellung ${order} wurde nichts bezahlt, daher gibt es nichts zu erstatten.`;
const alreadyRefunded = (order: string) => `Die Bestellung ${order} wurde bereits vollständig erstattet.`;

export const shop: typeof english = {
  orderNotFound: "Ich kann diese Bestellung unter Ihren Bestellungen nicht finden.",
  productNotFound: "Ich kann dieses Produkt im Sortiment nicht finden.",
  nearProducts: (names) => `Das ist keine genaue Artikelnummer. Am ehesten passend: ${names}.`,
  noAccount: `Ihr Konto ist im Shop noch nicht hinterlegt. ${PERSON}`,
  shopUnreachable: `Ich kann gerade nicht auf die Daten des Shops zugreifen. Bitte versuchen Sie es gleich noch einmal. ${PERSON}`,
  customerNotFound: "Dieses Kundenkonto gibt es nicht.",
  andMore: (count) => `… und ${count} mehr`,

  order: {
    recap: (lines, shipping, total) =>
      `Ihre Bestellung im Überblick:\n${lines}\nVersand: ${shipping}\nGesamtbetrag: ${total}`,
    goesTo: (address) => `Lieferadresse: ${address}`,
    noAddress: "Unser Team wird Sie nach einer Lieferadresse fragen.",
    receipt: (order, total) =>
      `Ihre Bestellung ${order} über ${total} ist aufgenommen. Es wurde nichts abgebucht: Unser Team meldet sich wegen Zahlung und Lieferung bei Ihnen.`,
    receiptWithLink: (order, total) =>
      `Ihre Bestellung ${order} über ${total} ist aufgenommen. Es wurde nichts abgebucht: Einen Zahlungslink erhalten Sie gleich hier.`,
    unknownCustomer: `Ihr Konto ist im Shop noch nicht hinterlegt, daher kann ich nicht für Sie bestellen. ${PERSON}`,
    outOfStock: (name, left) =>
      `${left === 0 ? `Der Artikel ${name} ist ausverkauft.` : `Vom Artikel ${name} haben wir nur noch ${left} Stück.`} ${PERSON}`,
    quantityLimit: (name, most) =>
      `Vom Artikel ${name} kann ich höchstens ${most} Stück auf einmal bestellen. ${PERSON}`,
    totalLimit: (most) => `Eine Bestellung über mehr als ${most} kann ich nicht annehmen. ${PERSON}`,
    unpaidLimit: `Sie haben bereits unbezahlte Bestellungen. Weitere Artikel kann ich erst reservieren, wenn eine davon bezahlt oder storniert ist. ${PERSON}`,
  },

  refund: {
    recap: (order, amount) => `Erstattung von ${amount} für die Bestellung ${order}.`,
    goesTo: (method) => `Wir erstatten den Betrag auf ${method}.`,
    receipt: (order, amount) =>
      `Ihre Erstattung von ${amount} für die Bestellung ${order} ist erfasst. Unser Team zahlt Ihnen den Betrag zurück.`,
    requested: (order, amount) =>
      `Ihre Erstattung von ${amount} für die Bestellung ${order} ist beantragt und bei unserem Zahlungsdienst in Bearbeitung. Sobald sie ausgezahlt ist, geben wir Ihnen hier Bescheid.`,
    invalid_amount: "Der Betrag muss größer als null sein und darf nicht mehr Nachkommastellen haben als die Währung.",
    not_shipped: (order) =>
      `Ich kann nur versandte oder zugestellte Bestellungen erstatten, und das trifft auf ${order} nicht zu. ${PERSON}`,
    nothing_paid: nothingPaid,
    already_refunded: alreadyRefunded,
    refund_in_progress: (order) => `Die Erstattung des gesamten Restbetrags der Bestellung ${order} läuft bereits.`,
    exceeds_refundable: (order, most) => `Für die Bestellung ${order} kann ich höchstens ${most} erstatten.`,
  },

  cancel: {
    recap: (order) => `Stornierung der Bestellung ${order}.`,
    moreLines: (count) =>
      `… und ${count} mehr. Storniert wird die gesamte Bestellung; die übrigen Artikel nenne ich Ihnen gern auf Nachfrage.`,
    receipt: (order) => `Ihre Bestellung ${order} ist storniert.`,
    requested: (order) => `Die Stornierung der Bestellung ${order} ist beantragt. ${WILL_TELL}`,
    reasons: (reasons) => `Ich kann eine Bestellung nur aus einem dieser Gründe stornieren: ${reasons}. ${PERSON}`,
  },

  orderAddress: {
    recap: (order, address) => `Neue Lieferadresse für die Bestellung ${order}: ${address}`,
    receipt: (order, address) => `Die Lieferadresse der Bestellung ${order} lautet jetzt: ${address}`,
    requested: (order, address) =>
      `Für die Bestellung ${order} ist eine neue Lieferadresse beantragt: ${address}. ${WILL_TELL}`,
  },

  customerAddress: {
    recap: (address) => `Neue Adresse für Ihr Konto (bestehende Bestellungen behalten ihre Adresse): ${address}`,
    receipt: (address) => `Die Adresse Ihres Kontos lautet jetzt: ${address}`,
  },

  items: {
    recap: (order, swaps, oldTotal, total) =>
      `Änderung der Bestellung ${order}:\n${swaps}\nBisheriger Gesamtbetrag: ${oldTotal}\nNeuer Gesamtbetrag: ${total}`,
    final: "Bitte prüfen Sie, ob nichts fehlt: Danach lässt sich die Bestellung weder ändern noch stornieren.",
    receipt: (order, oldTotal, total) =>
      `Ihre Bestellung ${order} ist geändert. Der Gesamtbetrag lag bei ${oldTotal} und beträgt jetzt ${total}.`,
  },

  payment: {
    recap: (order, amount, method) =>
      `Zahlung von ${amount} für die Bestellung ${order} stattdessen über ${method}. Ihre bisherige Zahlung erhalten Sie zurück, sobald die neue eingegangen ist.`,
    receipt: (order, amount, method) =>
      `Ihre Anfrage zur Bestellung ${order} ist erfasst. Unser Team zieht ${amount} über ${method} ein und erstattet danach Ihre bisherige Zahlung.`,
  },

  return: {
    recap: (order) => `Rücksendung aus der Bestellung ${order}:`,
    receipt: (order) => `Ihre Rücksendung zur Bestellung ${order} ist erfasst.`,
    requested: (order) =>
      `Ihre Rücksendung zur Bestellung ${order} ist beantragt und muss noch von unserem Team angenommen werden.`,
  },

  exchange: {
    recap: (order) => `Umtausch zur Bestellung ${order}:`,
    costs: (old, next) => `Die bisherige Ware hat ${old} gekostet, die neue kostet ${next}.`,
    receipt: (order) =>
      `Ihr Umtausch zur Bestellung ${order} ist erfasst. Unser Team verschickt den Ersatz, sobald Ihre Rücksendung eingetroffen ist.`,
  },

  returns: {
    howToSend: "Unser Team teilt Ihnen mit, wie Sie die Ware zurücksenden können.",
    back: (amount, method) => `Nach Eingang der Ware erstatten wir ${amount} auf ${method}.`,
    toCollect: (amount, method) => `Nach Eingang der Ware zieht unser Team ${amount} über ${method} ein.`,
    nothingDue: "Es ist nichts zu zahlen und nichts zu erstatten.",
    once: "Bitte prüfen Sie, ob nichts fehlt: Pro Bestellung ist nur eine Rücksendung oder ein Umtausch möglich.",
  },

  money: {
    back: (amount, method) => `Wir erstatten ${amount} auf ${method}.`,
    booked: (amount, method) => `Eine Erstattung von ${amount} ist erfasst; unser Team zahlt sie auf ${method} aus.`,
    requested: (amount, method) =>
      `Eine Erstattung von ${amount} auf ${method} ist in Bearbeitung. Sobald sie ausgezahlt ist, geben wir Ihnen hier Bescheid.`,
    toCollect: (amount, method) => `Unser Team zieht zusätzlich ${amount} über ${method} ein.`,
  },

  refusals: {
    order_cancelled: (order) => `Die Bestellung ${order} ist storniert.`,
    too_late_to_change: (order) =>
      `Ich kann die Bestellung ${order} leider nicht mehr ändern oder stornieren. ${PERSON}`,
    change_in_progress: (order) => `Eine frühere Anfrage zur Bestellung ${order} ist noch in Bearbeitung. ${PERSON}`,
    already_changed: (order) =>
      `Die Bestellung ${order} wurde bereits geändert, daher kann ich das nicht tun. ${PERSON}`,
    payment_outstanding: (order) =>
      `Unser Team muss erst die Zahlung für die letzte Änderung der Bestellung ${order} einziehen. ${PERSON}`,
    refund_in_progress: (order) =>
      `Zuerst muss eine Erstattung zur Bestellung ${order} abgeschlossen werden. ${PERSON}`,
    total_limit: (order) =>
      `Damit läge die Bestellung ${order} über dem Höchstbetrag, den ich annehmen kann. ${PERSON}`,
    item_not_in_order: (order) => `Einer dieser Artikel gehört nicht zur Bestellung ${order}.`,
    quantity_exceeded: (order) => `Von einem dieser Artikel sind in der Bestellung ${order} nicht mehr so viele übrig.`,
    item_not_returnable: (order) =>
      `Einer dieser Artikel der Bestellung ${order} ist nicht als versandt vermerkt oder kann nicht zurückgesendet werden. ${PERSON}`,
    same_variant: () => `Ein Artikel lässt sich nur gegen eine andere Variante tauschen. ${PERSON}`,
    not_a_variant: () => "Ein Artikel lässt sich nur gegen eine andere Variante desselben Produkts tauschen.",
    variant_unavailable: () => "Eine der neuen Varianten ist in dieser Menge nicht verfügbar.",
    unknown_payment_method: () => "Ich kann dieses Zahlungsmittel in Ihrem Konto nicht finden.",
    gift_card_insufficient: () => "Das Guthaben der Geschenkkarte reicht dafür nicht aus.",
    refund_method_not_allowed: (order) =>
      `Auf dieses Zahlungsmittel können wir nicht erstatten. Möglich ist das Zahlungsmittel, mit dem die Bestellung ${order} bezahlt wurde.`,
    same_payment_method: (order) => `Das ist bereits das Zahlungsmittel der Bestellung ${order}.`,
    no_payment_to_move: (order) => `Zur Bestellung ${order} gibt es keine Zahlung, die sich umbuchen ließe. ${PERSON}`,
    not_delivered: (order) =>
      `Die Bestellung ${order} wurde noch nicht zugestellt, daher kann noch nichts zurückgesendet werden.`,
    return_window_closed: (order) => `Die Rücksendefrist für die Bestellung ${order} ist abgelaufen. ${PERSON}`,
    already_returned: (order) =>
      `Zur Bestellung ${order} gab es bereits eine Rücksendung oder einen Umtausch. ${PERSON}`,
    nothing_paid: nothingPaid,
    already_refunded: alreadyRefunded,
  },

  // Each brings its own possessive, since their genders differ. The phrases above all take them in the accusative.
  methods: {
    original: "Ihr ursprüngliches Zahlungsmittel",
    card: "Ihre Karte",
    paypal: "Ihr PayPal-Konto",
    gift_card: "Ihre Geschenkkarte",
    other: "Ihr Zahlungsmittel",
  },

  notices: {
    paidBack: (order, amount) => `Unser Team hat Ihnen ${amount} für die Bestellung ${order} erstattet.`,
    refundDropped: (order, amount) =>
      `Unser Team hat die Erstattung von ${amount} für die Bestellung ${order} ohne Auszahlung geschlossen. ${PERSON}`,
    paid: (order) => `Wir haben Ihre Zahlung für die Bestellung ${order} erhalten.`,
    shipped: (order) => `Ihre Bestellung ${order} wurde versandt.`,
    cancelledUnpaid: (order) => `Ihre Bestellung ${order} wurde nicht bezahlt und ist daher storniert.`,
    changeUndone: (order) =>
      `Wir konnten die Zahlung für die Änderung der Bestellung ${order} nicht einziehen, daher gilt wieder die vorherige Bestellung.`,
    changeDropped: (order) =>
      `Unser Team konnte Ihren Wunsch zur Bestellung ${order} nicht umsetzen, sie bleibt daher unverändert. ${PERSON}`,
    received: (order) => `Wir haben Ihre Rücksendung zur Bestellung ${order} erhalten.`,
    returnRefused: (order) =>
      `Unser Team hat Ihre Rücksendung oder Ihren Umtausch zur Bestellung ${order} nicht angenommen. ${PERSON}`,
    replacementShipped: (order) => `Der Ersatz zur Bestellung ${order} wurde versandt.`,
  },

  connectorTasks: {
    refunded: (order, amount) =>
      `Ihre Erstattung von ${amount} für die Bestellung ${order} wurde ausgezahlt. Es kann einige Tage dauern, bis Ihre Bank sie anzeigt.`,
    refundFailed: (order, amount) =>
      `Ihre Erstattung von ${amount} für die Bestellung ${order} ist fehlgeschlagen. Unser Team kümmert sich darum.`,
    refundUnknown: (order, amount) =>
      `Wir wissen noch nicht, ob Ihre Erstattung von ${amount} für die Bestellung ${order} ausgeführt wurde. Unser Team prüft das.`,
    withStaff: (order) =>
      `Wir konnten Ihre Anfrage zur Bestellung ${order} nicht bestätigen. Unser Team kümmert sich darum.`,
    link: (order, link) => `Hier können Sie die Bestellung ${order} bezahlen: ${link}`,
    noLink: (order) =>
      `Die Bestellung ${order} kann zurzeit nicht per Link bezahlt werden. Unser Team meldet sich wegen der Zahlung bei Ihnen.`,
  },

  handoff: {
    recap: "Das Gespräch an unser Team übergeben.",
    receipt: (ticket) =>
      `Ich habe dieses Gespräch an unser Team weitergeleitet (Ticket ${ticket}). Sie erhalten hier eine persönliche Antwort.`,
  },
};
