import { type Requests, sentences } from "../requests.ts";

export const examples: Requests["examples"] = {
  track: sentences(`Ist meine Sendung schon raus? | Mein Paket ist noch nicht da | Wo bleibt Bestellung 5521? | Wann
    wird mein Schrank geliefert? | Die Sendungsverfolgung zeigt seit Tagen nichts Neues | Könnten Sie mir sagen, wie
    weit mein Auftrag ist? | Ich warte seit zwei Wochen auf meine Schuhe | lieferstatus bitte | Kommt meine Lieferung
    heute noch an?`),
  cancel: sentences(`Ich möchte meinen Auftrag stornieren | Bitte nicht mehr versenden, ich will es nicht mehr | Habe
    aus Versehen bestellt, bitte rückgängig machen | Kann ich den Fernseher noch abbestellen? | storno 7731 | Woanders
    günstiger gefunden, die Bestellung hat sich erledigt | Löschen Sie die doppelte Bestellung | Ich brauche es doch
    nicht, bitte nicht losschicken`),
  refund: sentences(`Bitte zahlen Sie mir den Kaufpreis zurück | Ich verlange eine Rückerstattung | Wie bekomme ich
    mein Geld für die Creme wieder? | Können Sie mir 30 Euro erstatten? | Keinen Gutschein, ich will mein Geld zurück
    | erstattung bitte | Die Qualität enttäuscht mich, überweisen Sie mir den Betrag | Bitte buchen Sie die
    Versandkosten auf mein Konto zurück | Erstatten Sie mir die Kerzen?`),
  refund_status: sentences(`Die Rückzahlung ist noch nicht auf meinem Konto | Wurde das Geld schon erstattet? | Jacke
    vor zwei Wochen zurückgeschickt und bisher kein Geld | Wo bleibt meine Erstattung? | Wann kommt die zugesagte
    Gutschrift? | Am Montag storniert, der Betrag ist immer noch nicht zurück | Ich warte noch auf meine 40 Euro |
    status rückerstattung`),
  return: sentences(`Ich will den Artikel zurückschicken | Ich brauche ein Rücksendeetikett | Die Hose ist zu eng,
    kann ich sie umtauschen? | Wie gebe ich die Kopfhörer zurück? | Der Sessel gefällt mir nicht, holen Sie ihn wieder
    ab? | Hiermit widerrufe ich den Kauf der erhaltenen Ware | retoure anmelden | Die gelieferten Stiefel passen
    nicht`),
  change: sentences(`Bitte nehmen Sie einen Artikel aus meiner Bestellung | Ich möchte die bestellte Menge ändern |
    Falsche Größe gewählt, bitte vor dem Versand auf L ändern | Kann ich zu meiner Bestellung noch ein Kabel
    hinzufügen? | Ich hätte doch lieber Blau statt des bestellten Schwarz | Habe eins bestellt, brauche aber zwei |
    Lässt sich mein Liefertermin verschieben? | Bitte 3 statt 2 bei Bestellung 4410`),
  address: sentences(`Bitte an meine neue Anschrift liefern | Ich habe die falsche Hausnummer angegeben | Ich bin
    inzwischen umgezogen | Können Sie das Paket ins Büro schicken? | lieferadresse ändern | Die Postleitzahl stimmt
    nicht | Ich bin verreist, bitte an meine Eltern umleiten | Bestellung 3307 soll in die Lindenstraße 8`),
  problem: sentences(`Das ist nicht das, was ich bestellt habe | Das Display kam mit einem Riss an | Beim Regal fehlen
    die Schrauben | Angeblich zugestellt, aber hier ist nichts | Der Staubsauger lässt sich nicht einschalten | Der
    gelieferte Käse war abgelaufen | Sie haben M statt L geschickt | Das Kleid hat einen Fleck und ein Loch | Die
    Flasche ist im Karton ausgelaufen | Mein Paket ist beschädigt angekommen | Sechs bezahlt und nur vier bekommen`),
  order: sentences(`Ich nehme zwei Packungen Tee | Ich möchte eine Schreibtischlampe kaufen | Legen Sie die Jeans in
    den Warenkorb | Wie kann ich bei Ihnen bestellen? | 3 Dosen Magnesium bitte | Ich hätte gern ein Ladegerät |
    Schicken Sie mir eine Flasche Olivenöl | Ich möchte dasselbe wie letztes Mal nachbestellen`),
  product: sentences(`Gibt es den Mantel auch in Schwarz? | Was kostet der Couchtisch? | Welchen Laptop empfehlen Sie
    fürs Studium? | Sind in den Keksen Nüsse? | Wann ist das weiße Modell wieder lieferbar? | Führen Sie Batterien? |
    Welche Maße hat das Bett? | Fallen die Schuhe klein aus? | Ich suche eine Creme für empfindliche Haut | Passt die
    Hülle auf mein Handy?`),
  question: sentences(`Was kostet der Versand? | Wie viele Tage habe ich für eine Rückgabe? | Liefern Sie nach
    Österreich? | Kann man auf Rechnung oder in Raten zahlen? | Wann haben Sie samstags geöffnet? | Gibt es gerade
    einen Rabattcode? | Wie lange dauert die Lieferung normalerweise? | Was deckt die Garantie ab? | Ist Abholung im
    Laden möglich? | Welche Regeln gelten für Erstattungen? | Wann beginnt der Schlussverkauf?`),
  person: sentences(`Verbinden Sie mich mit einem Mitarbeiter | Ich will mit einem echten Menschen reden | Wie
    erreiche ich den Kundendienst? | Kann mich jemand zurückrufen? | berater bitte`),
  complaint: sentences(`Eine Frechheit, niemand antwortet mir | Ich möchte mich beschweren | Mieser Service, nie
    wieder | Der Fahrer war sehr unfreundlich`),
  account: sentences(`Ich habe mein Passwort vergessen | Schicken Sie mir die Rechnung zu meiner Bestellung | Ich will
    keine Werbemails mehr | Meine Zahlung wird abgelehnt | Bitte mein Kundenkonto löschen | Wo kann ich eine Bewertung
    abgeben?`),
  other: sentences(`Servus, wie geht's? | Danke, das war alles | Wie wird das Wetter morgen? | Erzähl mir einen Witz |
    Wer hat gestern das Spiel gewonnen?`),
};
