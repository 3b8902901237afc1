// What the desk's code says or mails to customers in Dutch. Amounts and dates arrive formatted.
import type { desk as english } from "../en/desk.ts";

export const desk: typeof english = {
  away: (until) => `Ons team is er weer op ${until}.`,
  awayMail: "Als we uw e-mailadres hebben, krijgt u het antwoord ook per e-mail.",
  resolved: (ticket) =>
    `Ons team heeft ticket ${ticket} als opgelost gemarkeerd. Hebt u nog hulp nodig, schrijf ons dan hier.`,
  services: {
    notFound: "Daar heb ik niets over gevonden.",
    noEmail: "Daarvoor is een e-mailadres nodig, en uw account heeft er geen.",
    unreachable: "Die dienst is nu niet bereikbaar, dus er is niets uitgevoerd. Probeert u het later nog eens.",
    refused: "Dat is niet gelukt, en er is niets gewijzigd.",
  },
  notInHelp: "Dat staat niet op onze hulppagina's. Als u wilt, verbind ik u door met een medewerker.",

  mail: {
    subject: (shop, topic) => (shop ? `${shop}: ${topic}` : topic),
    codeSubject: "Uw inlogcode",
    code: (code, minutes) =>
      `Uw code is ${code}\n\nVul deze binnen ${minutes} minuten in op het inlogformulier van de chat. Niemand van ons team zal u er ooit om vragen.\n\nHebt u geen code aangevraagd? Dan kunt u deze e-mail negeren.`,
    replySubject: "We hebben uw bericht beantwoord",
    outcomeSubject: "Nieuws over uw verzoek",
    greeting: "Goedendag,",
    staffWrote: (name, text) => `${name} schreef:\n${text}`,
    filesInChat: "U kunt de bijlagen downloaden in de chat.",
    howToAnswer: (site) => `Open de chat op ${site ?? "onze website"} om te antwoorden.`,
    noSubject: "Uw bericht",
  },

  channel: {
    howToConfirm: (deadline) =>
      `Open deze link en druk op de knop om door te gaan. De link werkt één keer, tot ${deadline}.`,
    confirmLink: "Controleren en bevestigen",
    stillWaits: "Dit wacht nog op uw bevestiging. Wilt u het niet meer, dan hoeft u niets te doen.",
    recapDropped:
      "Het verzoek dat op uw bevestiging wachtte, is niet uitgevoerd en de link werkt niet meer. Wilt u het nog steeds, laat het ons dan weten.",
    choices: "Antwoord om verder te gaan met een van deze letters:",
    unknownAddress:
      "Ik weet niet om welk account het gaat. Stuur een nieuw bericht vanaf het adres waarmee u hebt besteld, of log in via de chat.",
    byAi: "Dit antwoord is geschreven door een AI. U kunt altijd om een medewerker vragen.",
    byCode: "Dit is een automatisch antwoord. U kunt altijd om een medewerker vragen.",
    chatLink: "Verdergaan in de chat",
    ratingLink: "Onze hulp beoordelen",
  },

  link: {
    title: "Uw verzoek",
    nothingYet: "Er gebeurt niets totdat u bevestigt.",
    confirm: "Bevestigen",
    decline: "Niet doorgaan",
    isOver: "Deze link werkt niet meer. Hebt u nog hulp nodig? Schrijf ons dan opnieuw.",
    newLink: "We hebben u een nieuwe link gestuurd om dit te bevestigen.",
    personAsked: "U hebt om een medewerker gevraagd.",
    withStaff: "Ons team heeft uw verzoek en stuurt u een bericht.",
  },
};
