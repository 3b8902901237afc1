// What the runtime itself says to users in Dutch.
import type { runtime as english } from "../en/runtime.ts";

export const runtime: typeof english = {
  confirm: "Bevestigt u dit? (ja / nee)",
  wordsDoNotConfirm: "Een geschreven ja is hier niet genoeg, dus er is nog niets gedaan.",
  staffWillCheck: "Een medewerker moet dit nog goedkeuren.",
  sentToStaff: "Dank u. Uw verzoek wacht nu op goedkeuring van ons team. We laten u de uitkomst hier weten.",
  declined: "Prima, ik heb het niet uitgevoerd. Kan ik nog iets anders voor u doen?",
  expired: "Dat voorstel is verlopen, dus ik heb het niet uitgevoerd. Vraag het gerust opnieuw als u het nog wilt.",
  termsChanged: "De gegevens zijn intussen veranderd, dus ik heb het niet uitgevoerd.",
  rejected: (recap) => `Ons team heeft dit verzoek niet goedgekeurd, dus niets ervan wordt uitgevoerd:\n${recap}`,
  reasonGiven: (reason) => `De reden: ${reason}`,
  lapsed: (recap) => `Ons team heeft niet op tijd beslist, dus dit verzoek is vervallen:\n${recap}`,
  voided: (recap, why) => `Dit verzoek kon niet worden uitgevoerd:\n${recap}\n${why}`,
  failed: "Er is bij ons iets misgegaan, en er is niets gewijzigd.",
  outcomeUnknown:
    "Ik kan niet zien of dat is gelukt. Vraag het alstublieft niet opnieuw voordat ons team het heeft gecontroleerd.",
  foundDone: (recap) => `Ons team heeft het gecontroleerd, en dit is uitgevoerd:\n${recap}`,
  foundNotDone: (recap) => `Ons team heeft het gecontroleerd, en dit is niet uitgevoerd:\n${recap}`,
  busy: "Er loopt nog een ander verzoek, dus ik heb dit niet uitgevoerd. Vraagt u het zo nog eens.",
  blockedByUnknown: "Ons team moet eerst een eerder verzoek controleren, dus ik heb dit niet uitgevoerd.",
  notOffered: "Dat wordt hier niet meer aangeboden en is dus niet uitgevoerd.",
  signInFirst: "Log alstublieft eerst in.",
  tooOften: "Dat is te vaak gevraagd. Wacht alstublieft even.",
  tooManyHandOffs:
    "Er zijn te veel verzoeken om een medewerker van u of uw netwerk gekomen, dus dit verzoek kan ik niet doorgeven. Uw berichten blijven hier bewaard, maar ons team is niet ingeschakeld. Schrijf in een gesprek dat het team al heeft, of vraag het over 24 uur opnieuw.",
  notAllowed: "Dat is niet toegestaan.",
  notGranted: "Dat gaat verder dan wat er is gevraagd.",
  notEstablished: (finding) => `Er is eerst een geslaagde controle nodig (${finding}).`,
  withHuman: "Een medewerker behandelt dit gesprek.",
  stopped: "Ik ben gestopt voordat ik klaar was.",
  cannotFinish: "Het spijt me, ik kon dit niet afronden.",
  askRestAgain: "Ik kon de rest van uw verzoek niet afhandelen. Wilt u het opnieuw vragen?",
  tryLater: "Probeert u het zo nog eens.",
  noReliableAnswer: "Het spijt me, daar kan ik u geen betrouwbaar antwoord op geven. Kunt u het anders formuleren?",
  offerPerson: "U kunt ook om een medewerker vragen.",
};
