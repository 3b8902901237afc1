// What customers read in German of claims, returns, withdrawal and delivery. Amounts and dates arrive formatted.
import type { remedies as english } from "../en/remedies.ts";
import { PERSON } from "./shop.ts";

export const remedies: typeof english = {
  deliversOnlyTo: (countries) => `Wir liefern nur in diese Länder: ${countries}.`,
  withDelivery: (amount) => `Darin sind ${amount} Versandkosten enthalten.`,
  goodwill: (order, amount) => `Erstattung aus Kulanz über ${amount} für die Bestellung ${order}.`,
  tooLateToCancel: (order) =>
    `Die Bestellung ${order} war schon unterwegs, daher konnten wir sie nicht stornieren. Sobald sie da ist, können Sie hier eine Rücksendung anfordern.`,
  tooLateToMove: (order) =>
    `Die Bestellung ${order} war schon unterwegs und geht daher an die bisherige Adresse. ${PERSON}`,
  tooLateToRemove: (order) =>
    `Diese Artikel der Bestellung ${order} waren schon unterwegs und bleiben daher Teil der Bestellung. Sobald sie da sind, können Sie hier eine Rücksendung anfordern.`,

  returns: {
    portal: (link) => `Hier können Sie die Rücksendung veranlassen: ${link}`,
    fee: (amount) => `Es fällt eine Gebühr von ${amount} an.`,
    notAccepted: (goods) => `Diese Artikel konnten wir nicht annehmen: ${goods}. ${PERSON}`,
  },

  claim: {
    recaps: {
      damaged: (order) => `Beschädigt, in der Bestellung ${order}:`,
      wrong_item: (order) => `In ${order} bestellt, aber etwas anderes erhalten:`,
      missing: (order) => `Fehlt in der Bestellung ${order}:`,
      lost: (order) => `Nie erhalten, aus der Bestellung ${order}:`,
    },
    replacement: "Wir senden Ihnen diese Artikel kostenlos noch einmal. Sie müssen nichts zurückschicken.",
    notSent: "Was noch nicht versandt ist, wird nicht mehr geliefert.",
    replacementBooked: (order) =>
      `Ihr kostenloser Ersatz für die Bestellung ${order} ist vorgemerkt. Sobald es Neues dazu gibt, sagen wir Ihnen hier Bescheid.`,
    replacementOrdered: (order) => `Der Ersatz für die Bestellung ${order} wird für den Versand vorbereitet.`,
    replacementDropped: (order) =>
      `Unser Team konnte den Ersatz für die Bestellung ${order} nicht versenden. Sie können hier um eine andere Lösung bitten.`,
    notLostYet: (order, date) =>
      `Die Bestellung ${order} ist vielleicht noch unterwegs. Ist sie bis zum ${date} nicht da, melden Sie sich bitte, dann kann ich sie als verloren behandeln.`,
    mayTurnUp: (order, date) =>
      `Die Bestellung ${order} gilt als zugestellt, und solche Pakete finden sich oft beim Nachbarn oder im Paketshop. Ist sie bis zum ${date} nicht aufgetaucht, melden Sie sich bitte, dann kann ich sie als verloren behandeln.`,
  },

  withdrawal: {
    recap: (order) => `Hiermit widerrufe ich den Vertrag über diese Waren der Bestellung ${order}:`,
    receipt: (order) => `Ihr Widerruf zur Bestellung ${order} ist bei uns eingegangen.`,
    notSent: "Was davon noch nicht versandt ist, halten wir zurück; Sie senden nur zurück, was Sie erhalten haben.",
    hasLeft: (order) =>
      `Die Bestellung ${order} ließ sich nicht mehr aufhalten. Ihr Widerruf bleibt gültig; bitte senden Sie die Ware zurück, sobald sie ankommt.`,
  },

  refusals: {
    return_first: (order) =>
      `Bei der Bestellung ${order} erstatten wir Ware, sobald sie zurückgeschickt wurde. Sie können eine Rücksendung anfordern oder mir sagen, wenn etwas damit nicht stimmt.`,
    item_excluded: (order) =>
      `Einer dieser Artikel der Bestellung ${order} ist von der Rückgabe ausgeschlossen. ${PERSON}`,
    status_unknown: (order) =>
      `Die Bestellung ${order} hat einen Status, den ich nicht kenne, daher kann ich sie weder ändern noch erstatten. ${PERSON}`,
    other_currency: (order) =>
      `Die Bestellung ${order} lautet auf eine andere Währung, daher kann ich das nicht berechnen. ${PERSON}`,
    delivery_fee_differs: (order) =>
      `Der Versand in dieses Land kostet nicht dasselbe, daher kann ich die Bestellung ${order} nicht dorthin umleiten. ${PERSON}`,
    unknown_product: () => "Eines dieser Produkte finde ich nicht im Katalog.",
    item_unavailable: () => "Eines dieser Produkte ist in dieser Menge nicht verfügbar.",
    quantity_limit: (order) =>
      `Damit enthielte die Bestellung ${order} mehr von einem Produkt, als ich annehmen kann. ${PERSON}`,
    nothing_left_to_ship: (order) =>
      `Dann bliebe in der Bestellung ${order} nichts übrig. Ich kann sie stattdessen stornieren.`,
    problem_not_covered: () => `Ein solches Problem muss sich unser Team ansehen. ${PERSON}`,
    only_replaced: () => `Bei diesem Problem kann ich Ersatz anbieten, aber keine Erstattung. ${PERSON}`,
    only_refunded: () => `Bei diesem Problem kann ich eine Erstattung anbieten, aber keinen Ersatz. ${PERSON}`,
    not_shipped_yet: (order) => `Die Bestellung ${order} wurde noch nicht versandt.`,
    still_to_come: (order) =>
      `Einige dieser Artikel der Bestellung ${order} sind noch nicht versandt und kommen noch. Wenn Sie nicht warten möchten, melden Sie sie als fehlend und bitten Sie um eine Erstattung.`,
    already_claimed: (order) =>
      `In der Bestellung ${order} sind nicht mehr so viele dieser Artikel ohne Ersatz, Erstattung oder Rücksendung. ${PERSON}`,
    claim_window_closed: (order) =>
      `Die Frist, um ein Problem mit der Bestellung ${order} zu melden, ist abgelaufen. ${PERSON}`,
    photo_needed: () => "Bitte senden Sie mir ein Foto, auf dem das Problem zu sehen ist, dann kann ich weitermachen.",
    replacement_unavailable: () =>
      "Einer dieser Artikel ist nicht vorrätig, daher kann ich ihn nicht ersetzen. Sie können um eine Erstattung bitten oder mit unserem Team sprechen.",
    partly_refunded: (order) =>
      `Für einen Teil der Bestellung ${order} gibt es schon eine Erstattung, daher kann ich das nicht zusätzlich alles ersetzen. ${PERSON}`,
    already_replaced: (order) =>
      `Für die Ware der Bestellung ${order} gab es bereits Ersatz, daher kann ich nicht mehr zurückgeben. ${PERSON}`,
    nothing_to_refund: (order) =>
      `Diese Artikel der Bestellung ${order} waren kostenlos, daher gibt es nichts zu erstatten.`,
    goodwill_used: (order) => `Für die Bestellung ${order} gab es bereits eine Erstattung aus Kulanz. ${PERSON}`,
    nothing_left_to_withdraw: (order) =>
      `Für alles in der Bestellung ${order} gibt es bereits eine Rücksendung oder eine Erstattung. ${PERSON}`,
  },
};
