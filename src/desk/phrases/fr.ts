// All that the desk's code says or mails to customers in French. Amounts and dates arrive formatted.
import type { en } from "./en.ts";

export const fr: typeof en = {
  away: (until) => `Notre équipe est absente jusqu'au ${until}.`,
  awayMail: "Si nous avons votre adresse e-mail, vous y recevrez aussi la réponse.",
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
    howToAnswer: (site) => `Pour répondre, ouvrez le chat sur ${site ?? "notre site"}.`,
  },

  guide: {
    welcome: "Bonjour ! Ceci est un menu automatique. Choisissez une option, ou écrivez par exemple un nom de produit.",
    menu: "Que puis-je faire d'autre pour vous ?",
    thanks: "Avec plaisir !",
    whoIAm:
      "Je suis un menu automatique : ni une personne, ni une IA. Vous pouvez demander un conseiller à tout moment.",
    notUnderstood:
      "Je n'ai pas de réponse : ce menu automatique ne connaît que les demandes simples. Un conseiller peut vous aider.",
    failed: "Un problème est survenu de notre côté. Réessayez, ou demandez un conseiller.",
    needsStaff: "C'est notre équipe qui s'en charge. Voulez-vous que je vous mette en relation ?",
    recapWaits:
      "Rien n'a encore été fait. Utilisez Confirmer ou Refuser sur le récapitulatif, ou refaites votre demande.",
    signIn: "Merci de vous connecter d'abord, pour que je sache de quel compte il s'agit.",

    catalogue: "Voici quelques-uns de nos produits. Vous pouvez aussi écrire un nom.",
    emptyCatalogue: "Le catalogue est vide pour le moment.",
    noProduct: "Je ne trouve pas cela dans le catalogue. Voici quelques-uns de nos produits :",
    found: "Voici ce que j'ai trouvé :",
    inStock: "en stock",
    row: (title, amount, note) => `• ${title} : ${amount}${note ? ` (${note})` : ""}`,
    soldOut: "en rupture de stock",
    fewLeft: (count) => `plus que ${count}`,
    whichProduct: "Lequel voulez-vous ?",
    didYouMean: "Parlez-vous de celui-ci ?",
    howMany: (name) => `${name} : combien en voulez-vous ? Choisissez un nombre, ou écrivez-le.`,
    tooManyItems: (most) => `Je peux prendre jusqu'à ${most} produits différents par message.`,

    whichOrder: "Quelle commande ? Vous pouvez aussi écrire son numéro.",
    noOrderTo: {
      track: "Je ne vois aucune commande sur votre compte.",
      refund: "Je ne vois aucune commande expédiée ou livrée dont il reste quelque chose à rembourser.",
      cancel: "Je ne vois aucune commande qui puisse encore être annulée : ce n'est possible qu'avant l'expédition.",
      return: "Je ne vois aucune commande expédiée ou livrée dont il reste quelque chose à retourner.",
    },
    wholeRefund: "Voici tout ce qui peut être remboursé. Pour une partie seulement, écrivez le montant.",
    whichItem: "Que souhaitez-vous retourner ?",
    howManyBack: (name) => `${name} : combien en retournez-vous ?`,
    standing: (order, status) => `La commande ${order} ${status}.`,
    status: {
      pending: "est bien reçue, et n'est pas encore expédiée",
      processing: "est en préparation",
      partly_shipped: "est expédiée en partie",
      shipped: "est en route",
      delivered: "a été livrée",
      cancelled: "a été annulée",
    },
    shortStatus: {
      pending: "Pas encore expédiée",
      processing: "En préparation",
      partly_shipped: "Expédiée en partie",
      shipped: "En route",
      delivered: "Livrée",
      cancelled: "Annulée",
    },
    total: (amount) => `Total : ${amount}`,
    refunded: (amount) => `Remboursé : ${amount}`,
    refundPending: (amount) => `Remboursement en cours : ${amount}`,
    cancellationRequested: "Son annulation est demandée, mais pas encore confirmée.",
    tracking: (parcel) => `Suivi : ${parcel}`,
    noTracking: "Je n'ai pas de numéro de suivi.",

    sorry: "Nous en sommes désolés.",
    personReason: (lastMessage) =>
      `Le client demande un conseiller.${lastMessage ? ` Dernier message : ${lastMessage}` : ""}`,
    problemReason: (message) => `Problème de livraison : ${message}`,

    buttons: {
      products: "Voir les produits",
      track: "Suivre une commande",
      refund: "Demander un remboursement",
      cancel: "Annuler une commande",
      return: "Retourner un article",
      everything: "Toute la commande",
      myOrders: "Voir mes commandes",
      person: "Parler à un conseiller",
      menu: "Retour au menu",
      signedIn: "C'est fait, je continue",
      buy: (name) => `Commander ${name}`,
      wants: (what) => `Je voudrais commander ${what}`,
      aboutOrder: (order) => `Commande ${order}`,
    },
  },
};
