const en = {
  settings: {
    widget: {
      title: "Widget",
      lead: "Paste this before </body> on your site.",
      preview: "Try it as a guest",
      own: "To give it your own logo, greeting, starters and privacy link, add this to guichet.yaml and restart.",
      example: `widget:
  logo: https://shop.example/logo.png
  greeting: Welcome! How can we help?
  starters: [Where is my order?, Do you ship abroad?]
  privacy_url: https://shop.example/privacy`,
      origins: (sites: string) => `It appears only on ${sites}.`,
      noOrigins: "No other site may show it yet: list yours under origins in guichet.yaml.",
      noMail: "No mail server is set, so there are no sign-in codes and no replies by e-mail.",
    },
    model: {
      title: "AI model",
      lead: "While it is paused, customers still order, track, ask for refunds and reach you, in guided mode.",
      none: "No model is set, so customers get guided mode. Set GUICHET_MODEL to add one.",
      pause: "Pause the model",
    },
    retention: {
      title: "Retention",
      forever: "Conversations are kept for ever. Set retention_days in guichet.yaml to erase old ones.",
      days: (days: number) =>
        `Conversations are erased after ${days} quiet days, unless a ticket or an approval is open.`,
    },
  },
};

const fr: typeof en = {
  settings: {
    widget: {
      title: "Widget",
      lead: "Collez ceci avant </body> sur votre site.",
      preview: "Essayer en visiteur",
      own: "Pour lui donner votre logo, votre accueil, vos suggestions et votre lien de confidentialité, ajoutez ceci à guichet.yaml et redémarrez.",
      example: `widget:
  logo: https://shop.example/logo.png
  greeting: Bienvenue ! Comment vous aider ?
  starters: [Où est ma commande ?, Livrez-vous en Suisse ?]
  privacy_url: https://shop.example/confidentialite`,
      origins: (sites) => `Il n'apparaît que sur ${sites}.`,
      noOrigins: "Aucun autre site ne peut encore l'afficher : indiquez le vôtre sous origins dans guichet.yaml.",
      noMail: "Aucun serveur de messagerie n'est réglé : ni codes de connexion, ni réponses par e-mail.",
    },
    model: {
      title: "Modèle d'IA",
      lead: "Quand il est suspendu, les clients peuvent toujours commander, suivre un colis, demander un remboursement et vous joindre, en mode guidé.",
      none: "Aucun modèle n'est configuré : les clients ont le mode guidé. Définissez GUICHET_MODEL pour en ajouter un.",
      pause: "Suspendre le modèle",
    },
    retention: {
      title: "Conservation",
      forever:
        "Les conversations sont conservées sans limite. Définissez retention_days dans guichet.yaml pour effacer les anciennes.",
      days: (days) =>
        `Les conversations sont effacées après ${days} jours sans activité, sauf ticket ou validation en cours.`,
    },
  },
};

export const settings = { en, fr };
