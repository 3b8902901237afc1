import { type Requests, sentences } from "../requests.ts";

export const examples: Requests["examples"] = {
  track: sentences(`Ist meine Sendung schon raus? | Mein Paket ist noch nicht da`),
  cancel: sentences(`Ich möchte meinen Auftrag stornieren | Bitte nicht mehr versenden, ich will es nicht mehr`),
  refund: sentences(`Bitte zahlen Sie mir den Kaufpreis zurück | Ich verlange eine Rückerstattung`),
  refund_status: sentences(`Die Rückzahlung ist noch nicht auf meinem Konto | Wurde das Geld schon erstattet?`),
  return: sentences(`Ich will den Artikel zurückschicken | Ich brauche ein Rücksendeetikett`),
  change: sentences(`Bitte nehmen Sie einen Artikel aus meiner Bestellung | Ich möchte die bestellte Menge ändern`),
  address: sentences(`Bitte an meine neue Anschrift liefern`),
  problem: sentences(`Das ist nicht das, was ich bestellt habe | Die Ware ist beschädigt angekommen`),
  order: sentences(`Ich nehme zwei Packungen Tee | Ich hätte gern eine Teekanne`),
  product: sentences(`Ist dieser Tee kräftig? | Was kostet die Teekanne?`),
  question: sentences(`Was kostet der Versand? | Wie viele Tage habe ich für eine Rückgabe?`),
  person: sentences(`Verbinden Sie mich mit einem Mitarbeiter`),
  complaint: sentences(`Eine Frechheit, niemand antwortet mir`),
  other: sentences(`Servus, wie geht's?`),
};
