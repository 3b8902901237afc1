// What the desk's code says or mails to customers in German. Amounts and dates arrive formatted.
import type { desk as english } from "../en/desk.ts";

export const desk: typeof english = {
  away: (until) => `Unser Team ist am ${until} wieder für Sie da.`,
  awayMail: "Wenn uns Ihre E-Mail-Adresse vorliegt, erhalten Sie die Antwort auch per E-Mail.",
  resolved: (ticket) =>
    `Unser Team hat das Ticket ${ticket} als erledigt markiert. Wenn Sie noch Hilfe brauchen, schreiben Sie uns einfach hier.`,
  services: {
    notFound: "Dazu habe ich nichts gefunden.",
    noEmail: "Dafür ist eine E-Mail-Adresse nötig, und in Ihrem Konto ist keine hinterlegt.",
    unreachable:
      "Dieser Dienst ist gerade nicht erreichbar, daher wurde nichts ausgeführt. Bitte versuchen Sie es später noch einmal.",
    refused: "Das war nicht möglich, und es wurde nichts geändert.",
  },
  notInHelp: "Dazu steht nichts auf unseren Hilfeseiten. Auf Wunsch verbinde ich Sie gern mit unserem Team.",

  mail: {
    subject: (shop, topic) => (shop ? `${shop}: ${topic}` : topic),
    codeSubject: "Ihr Anmeldecode",
    code: (code, minutes) =>
      `Ihr Code lautet ${code}\n\nGeben Sie ihn innerhalb von ${minutes} Minuten im Anmeldeformular des Chats ein. Niemand aus unserem Team wird Sie jemals danach fragen.\n\nWenn Sie keinen Code angefordert haben, können Sie diese E-Mail ignorieren.`,
    replySubject: "Wir haben Ihre Nachricht beantwortet",
    outcomeSubject: "Neuigkeiten zu Ihrer Anfrage",
    greeting: "Guten Tag,",
    staffWrote: (name, text) => `${name} hat geschrieben:\n${text}`,
    filesInChat: "Die Anhänge können Sie im Chat herunterladen.",
    howToAnswer: (site) => `Um zu antworten, öffnen Sie den Chat auf ${site ?? "unserer Website"}.`,
    noSubject: "Ihre Nachricht",
  },

  channel: {
    howToConfirm: (deadline) =>
      `Um fortzufahren, öffnen Sie diesen Link und drücken Sie die Schaltfläche. Er gilt einmal, bis zum ${deadline}.`,
    confirmLink: "Prüfen und bestätigen",
    stillWaits: "Dies wartet noch auf Ihre Bestätigung. Wenn Sie es nicht mehr möchten, müssen Sie nichts tun.",
    recapDropped:
      "Die Anfrage, die auf Ihre Bestätigung wartete, wurde nicht ausgeführt, und ihr Link funktioniert nicht mehr. Wenn Sie sie weiterhin wünschen, sagen Sie es uns bitte.",
    choices: "Um fortzufahren, antworten Sie bitte mit einem dieser Buchstaben:",
    unknownAddress:
      "Ich weiß nicht, um welches Konto es geht. Bitte senden Sie eine neue Nachricht von der Adresse, mit der Sie bestellt haben, oder melden Sie sich im Chat an.",
    byAi: "Diese Antwort hat eine KI geschrieben. Sie können jederzeit nach einem Mitarbeiter fragen.",
    byCode: "Dies ist eine automatische Antwort. Sie können jederzeit nach einem Mitarbeiter fragen.",
    chatLink: "Im Chat fortfahren",
    ratingLink: "Unsere Hilfe bewerten",
  },

  link: {
    title: "Ihre Anfrage",
    nothingYet: "Ohne Ihre Bestätigung wird nichts ausgeführt.",
    confirm: "Bestätigen",
    decline: "Nicht ausführen",
    isOver: "Dieser Link gilt nicht mehr. Wenn Sie noch Hilfe brauchen, schreiben Sie uns einfach erneut.",
    newLink: "Wir haben Ihnen einen neuen Link geschickt, um dies zu bestätigen.",
    personAsked: "Sie möchten mit unserem Team sprechen.",
    withStaff: "Ihr Anliegen liegt unserem Team vor. Wir schreiben Ihnen.",
  },
};
