// What the desk's code says or mails to customers in French. Amounts and dates arrive formatted.
import type { desk as english } from "../en/desk.ts";

export const desk: typeof english = {
  away: (until) => `Notre équipe est absente jusqu'au ${until}.`,
  awayMail: "Si nous avons votre adresse e-mail, vous y recevrez aussi la réponse.",
  resolved: (ticket) =>
    `Notre équipe a marqué le ticket ${ticket} comme résolu. Si vous avez encore besoin d'aide, écrivez-nous ici.`,
  services: {
    notFound: "Je n'ai rien trouvé qui corresponde.",
    noEmail: "Il faut pour cela une adresse e-mail, et votre compte n'en a pas.",
    unreachable: "Ce service est injoignable pour le moment ; rien n'a été fait. Merci de réessayer plus tard.",
    refused: "Cela n'a pas pu être fait, et rien n'a changé.",
  },
  notInHelp: "Nos pages d'aide ne le disent pas. Je peux vous mettre en relation avec un conseiller.",

  mail: {
    subject: (shop, topic) => (shop ? `${shop} : ${topic}` : topic),
    codeSubject: "Votre code de connexion",
    code: (code, minutes) =>
      `Votre code est ${code}\n\nSaisissez-le dans le formulaire de connexion du chat d'ici ${minutes} minutes. Personne de notre équipe ne vous le demandera jamais.\n\nSi vous n'avez pas demandé de code, vous pouvez ignorer cet e-mail.`,
    replySubject: "Nous avons répondu à votre message",
    outcomeSubject: "Des nouvelles de votre demande",
    greeting: "Bonjour,",
    staffWrote: (name, text) => `${name} a écrit :\n${text}`,
    filesInChat: "Vous pouvez télécharger les pièces jointes dans le chat.",
    howToAnswer: (site) => `Pour répondre, ouvrez le chat sur ${site ?? "notre site"}.`,
    noSubject: "Votre message",
  },

  channel: {
    howToConfirm: (deadline) =>
      `Pour donner suite, ouvrez ce lien et appuyez sur son bouton. Il ne sert qu'une fois, jusqu'au ${deadline}.`,
    confirmLink: "Vérifier et confirmer",
    stillWaits: "Ceci attend toujours votre confirmation. Si vous n'en voulez plus, vous n'avez rien à faire.",
    recapDropped:
      "La demande qui attendait votre confirmation n'a pas été exécutée, et son lien ne fonctionne plus. Si vous y tenez toujours, dites-le-nous.",
    choices: "Pour continuer, répondez par l'une de ces lettres :",
    unknownAddress:
      "Je ne sais pas de quel compte il s'agit. Envoyez-nous un nouveau message depuis l'adresse de votre commande, ou connectez-vous dans le chat.",
    byAi: "Cette réponse a été rédigée par une IA. Vous pouvez demander un conseiller à tout moment.",
    byCode: "Cette réponse est automatique. Vous pouvez demander un conseiller à tout moment.",
    chatLink: "Continuer dans le chat",
    ratingLink: "Donner votre avis",
  },

  link: {
    title: "Votre demande",
    nothingYet: "Rien n'est fait tant que vous n'avez pas confirmé.",
    confirm: "Confirmer",
    decline: "Ne pas donner suite",
    isOver: "Ce lien n'est plus valable. Si vous avez encore besoin d'aide, écrivez-nous de nouveau.",
    newLink: "Nous vous avons envoyé un nouveau lien pour confirmer cela.",
    personAsked: "Vous avez demandé un conseiller.",
    withStaff: "Notre équipe a votre demande et va vous écrire.",
  },
};
