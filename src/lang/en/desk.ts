// What the desk's code says or mails to customers in English. Amounts and dates arrive formatted.

export const desk = {
  away: (until: string) => `Our team is away until ${until}.`,
  awayMail: "If we have your e-mail address, you will get the answer there too.",
  resolved: (ticket: string) =>
    `Our team has marked ticket ${ticket} as resolved. If you still need help, just write here.`,
  /** Of the services behind the tools that guichet.yaml describes. */
  services: {
    notFound: "I found nothing under that.",
    noEmail: "That needs an e-mail address, and your account has none.",
    unreachable: "That service cannot be reached just now, so nothing was done. Please try again later.",
    refused: "That could not be done, and nothing has changed.",
  },
  notInHelp: "Our help pages do not say. I can put you through to a person if you like.",

  mail: {
    subject: (shop: string | undefined, topic: string) => (shop ? `${shop}: ${topic}` : topic),
    codeSubject: "Your sign-in code",
    code: (code: string, minutes: number) =>
      `Your code is ${code}\n\nType it in the chat's sign-in form within ${minutes} minutes. Nobody from our team will ever ask you for it.\n\nIf you did not ask for a code, you can ignore this e-mail.`,
    replySubject: "We have answered your message",
    outcomeSubject: "News of your request",
    greeting: "Hello,",
    staffWrote: (name: string, text: string) => `${name} wrote:\n${text}`,
    filesInChat: "You can download the attachments in the chat.",
    howToAnswer: (site: string | undefined) => `To answer, open the chat on ${site ?? "our site"}.`,
    noSubject: "Your message",
  },

  /** Around an answer that leaves by e-mail or by another channel. */
  channel: {
    howToConfirm: (deadline: string) =>
      `To go ahead, open this link and press its button. It works once, until ${deadline}.`,
    confirmLink: "Review and confirm",
    stillWaits:
      "This still waits for your confirmation. If you no longer want it, there is nothing that you need to do.",
    recapDropped:
      "The request that was waiting for your confirmation has not been carried out, and its link no longer works. If you still want it, please tell us.",
    choices: "To go on, please answer with one of these letters:",
    unknownAddress:
      "I cannot tell whose account this is about. Please send a new message from the address that you ordered with, or sign in through the chat.",
    byAi: "An AI wrote this answer. You can ask for a person at any time.",
    byCode: "This answer is automatic. You can ask for a person at any time.",
    chatLink: "Continue in the chat",
    ratingLink: "Rate our help",
  },

  /** The pages that those links open. */
  link: {
    title: "Your request",
    nothingYet: "Nothing is done until you confirm.",
    confirm: "Confirm",
    decline: "Do not go ahead",
    isOver: "This link no longer works. If you still need help, just write to us again.",
    newLink: "We have sent you a new link, to confirm this.",
    personAsked: "You have asked for a person.",
    withStaff: "Our team has your request, and will write to you.",
  },
};
