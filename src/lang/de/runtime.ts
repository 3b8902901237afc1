// What the runtime itself says to users in German.
import type { runtime as english } from "../en/runtime.ts";

export const runtime: typeof english = {
  confirm: "Möchten Sie das bestätigen? (ja / nein)",
  wordsDoNotConfirm: "Ein geschriebenes Ja genügt hier nicht, daher wurde noch nichts ausgeführt.",
  staffWillCheck: "Unser Team muss das noch freigeben.",
  sentToStaff:
    "Vielen Dank. Ihre Anfrage wartet jetzt auf die Freigabe durch unser Team. Das Ergebnis teilen wir Ihnen hier mit.",
  declined: "In Ordnung, ich habe es nicht ausgeführt. Kann ich sonst noch etwas für Sie tun?",
  expired:
    "Dieser Vorschlag ist abgelaufen, daher habe ich ihn nicht ausgeführt. Fragen Sie gern erneut, wenn Sie das weiterhin möchten.",
  termsChanged: "Die Angaben haben sich inzwischen geändert, daher habe ich es nicht ausgeführt.",
  rejected: (recap) => `Unser Team hat diese Anfrage nicht freigegeben, daher wird nichts davon ausgeführt:\n${recap}`,
  reasonGiven: (reason) => `Die Begründung: ${reason}`,
  lapsed: (recap) => `Unser Team hat nicht rechtzeitig entschieden, daher ist diese Anfrage verfallen:\n${recap}`,
  voided: (recap, why) => `Diese Anfrage konnte nicht ausgeführt werden:\n${recap}\n${why}`,
  failed: "Bei uns ist ein Fehler aufgetreten. Es wurde nichts geändert.",
  outcomeUnknown:
    "Ich kann nicht feststellen, ob das ausgeführt wurde. Bitte fragen Sie nicht erneut an, bevor unser Team es geprüft hat.",
  foundDone: (recap) => `Unser Team hat es geprüft. Folgendes wurde ausgeführt:\n${recap}`,
  foundNotDone: (recap) => `Unser Team hat es geprüft. Folgendes wurde nicht ausgeführt:\n${recap}`,
  busy: "Eine andere Anfrage wird noch bearbeitet, daher habe ich diese nicht ausgeführt. Bitte fragen Sie gleich noch einmal.",
  blockedByUnknown: "Unser Team muss erst eine frühere Anfrage prüfen, daher habe ich diese nicht ausgeführt.",
  notOffered: "Das wird hier nicht mehr angeboten und wurde daher nicht ausgeführt.",
  signInFirst: "Bitte melden Sie sich zuerst an.",
  tooOften: "Das wurde zu oft angefragt. Bitte warten Sie einen Moment.",
  tooManyHandOffs:
    "Von Ihnen oder aus Ihrem Netzwerk kamen zu viele Anfragen an unser Team, daher kann ich diese nicht weitergeben. Ihre Nachrichten bleiben hier gespeichert, aber unser Team wurde nicht gerufen. Bitte schreiben Sie in einem Gespräch, das dem Team schon vorliegt, oder fragen Sie in 24 Stunden erneut.",
  notAllowed: "Das ist nicht erlaubt.",
  notGranted: "Das geht über die Anfrage hinaus.",
  notEstablished: (finding) => `Zuvor ist eine erfolgreiche Prüfung nötig (${finding}).`,
  withHuman: "Jemand aus unserem Team betreut dieses Gespräch.",
  stopped: "Ich habe abgebrochen, bevor ich fertig war.",
  cannotFinish: "Es tut mir leid, ich konnte das nicht abschließen.",
  askRestAgain: "Den Rest Ihrer Anfrage konnte ich nicht bearbeiten. Bitte fragen Sie noch einmal danach.",
  tryLater: "Bitte versuchen Sie es gleich noch einmal.",
  noReliableAnswer:
    "Es tut mir leid, darauf kann ich Ihnen keine verlässliche Antwort geben. Könnten Sie es anders formulieren?",
  offerPerson: "Sie können auch mit jemandem aus unserem Team sprechen.",
};
