// What the runtime itself says to users in Italian.
import type { runtime as english } from "../en/runtime.ts";

export const runtime: typeof english = {
  confirm: "Conferma? (sì / no)",
  wordsDoNotConfirm: "Qui un sì scritto non basta, quindi non è stato ancora fatto nulla.",
  staffWillCheck: "Sarà necessaria l'approvazione del nostro team.",
  sentToStaff: "Grazie. La Sua richiesta è in attesa dell'approvazione del nostro team; Le comunicheremo qui l'esito.",
  declined: "Va bene, non ho fatto nulla. Posso aiutarLa in altro?",
  expired: "La proposta è scaduta, quindi non ho fatto nulla. Me lo chieda di nuovo, se lo desidera ancora.",
  termsChanged: "Nel frattempo i dettagli sono cambiati, quindi non ho fatto nulla.",
  rejected: (recap) =>
    `Il nostro team non ha approvato questa richiesta, quindi nulla di quanto segue sarà eseguito:\n${recap}`,
  reasonGiven: (reason) => `Il motivo: ${reason}`,
  lapsed: (recap) => `Il nostro team non ha deciso in tempo, quindi questa richiesta è scaduta:\n${recap}`,
  voided: (recap, why) => `Non è stato possibile eseguire questa richiesta:\n${recap}\n${why}`,
  failed: "Si è verificato un problema da parte nostra, e non è stato modificato nulla.",
  outcomeUnknown:
    "Non so se l'operazione sia andata a buon fine. La prego di non richiederla finché il nostro team non avrà verificato.",
  foundDone: (recap) => `Il nostro team ha verificato, e questa operazione è andata a buon fine:\n${recap}`,
  foundNotDone: (recap) => `Il nostro team ha verificato, e questa operazione non è andata a buon fine:\n${recap}`,
  busy: "Un'altra richiesta è ancora in corso, quindi non ho eseguito questa. Me lo chieda di nuovo tra poco.",
  blockedByUnknown: "Il nostro team deve prima verificare una richiesta precedente, quindi non ho eseguito questa.",
  notOffered: "Questa operazione non è più disponibile qui, quindi non è stata eseguita.",
  signInFirst: "La prego di effettuare prima l'accesso.",
  tooOften: "Questa richiesta è stata fatta troppe volte. La prego di attendere un po'.",
  tooManyHandOffs:
    "Da Lei o dalla Sua rete sono arrivate troppe richieste di parlare con una persona, quindi non posso inoltrare questa. I Suoi messaggi restano salvati qui, ma il nostro team non è stato chiamato. Scriva in una conversazione che il team ha già ricevuto, oppure riprovi tra 24 ore.",
  notAllowed: "Non è consentito.",
  notGranted: "Questo va oltre quanto richiesto.",
  notEstablished: (finding) => `Prima occorre superare una verifica (${finding}).`,
  withHuman: "Un operatore del nostro team sta seguendo questa conversazione.",
  stopped: "Ho interrotto prima di finire.",
  cannotFinish: "Mi dispiace, non ho potuto completare l'operazione.",
  askRestAgain: "Non sono riuscito a proseguire con il resto della Sua richiesta. La prego di ripeterla.",
  tryLater: "La prego di riprovare tra poco.",
  noReliableAnswer: "Mi dispiace, non posso darLe una risposta affidabile. Potrebbe riformulare la domanda?",
  offerPerson: "Può anche chiedere di parlare con un operatore.",
};
