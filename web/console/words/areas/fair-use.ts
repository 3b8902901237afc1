const en = {
  fairUse: {
    lead: "Each visitor has a limited share, so that nobody can use up what others need. These reached theirs in the last 7 days.",
    empty: { title: "Nobody has reached a limit", text: "When someone does, they are listed here for 7 days." },
    markSeen: "Mark all as seen",
    isNew: "New",
    alert: "Someone has reached a limit.",
    inConsole: (label: string) => `This limit is the setting “${label}”.`,
    inFile: (key: string) => `This limit is set by ${key}, in guichet.yaml.`,
    fixed: "No setting changes this limit.",
    holders: {
      guests: "All guests together",
      address: (address: string) => `A visitor at ${address}`,
      gone: "A removed account",
    },
    shares: {
      model_spend: {
        title: "Spending on the model",
        effect:
          "They get guided mode, until midnight UTC at the latest, and can still ask for a person. If all your visitors have one address, set GUICHET_PROXIES on the server.",
      },
      tickets: {
        title: "Tickets",
        effect:
          "They cannot open more tickets for up to a day, and are told so. What they write is still kept in the inbox. If all your visitors have one address, set GUICHET_PROXIES on the server.",
      },
      unpaid_orders: {
        title: "Unpaid orders",
        effect: "They cannot order more in the chat until an order is paid or cancelled. They are offered a person.",
      },
      sign_in_codes: {
        title: "Sign-in codes",
        effect:
          "They get no more codes for that e-mail address, for up to a day. Signing in on the shop's site still works.",
      },
      passwords: {
        title: "Wrong passwords for the console",
        effect:
          "Further tries are refused for up to 15 minutes. Browsers that have signed in before are counted apart. If you do not know who it was, switch on the second factor.",
      },
      uploads: {
        title: "Uploaded files",
        effect: "They cannot send more files in the chat for up to a day. They can still write.",
      },
      live_feeds: {
        title: "Open chat windows",
        effect:
          "Further windows at that address do not update live. If all your visitors have this one address, set GUICHET_PROXIES on the server.",
      },
    },
  },
};

const fr: typeof en = {
  fairUse: {
    lead: "Chaque visiteur a une part limitée, pour que personne n'épuise ce dont les autres ont besoin. Voici qui a atteint la sienne ces 7 derniers jours.",
    empty: { title: "Personne n'a atteint de limite", text: "Si cela arrive, la personne figure ici pendant 7 jours." },
    markSeen: "Tout marquer comme vu",
    isNew: "Nouveau",
    alert: "Quelqu'un a atteint une limite.",
    inConsole: (label) => `Cette limite est le réglage « ${label} ».`,
    inFile: (key) => `Cette limite se règle avec ${key}, dans guichet.yaml.`,
    fixed: "Aucun réglage ne modifie cette limite.",
    holders: {
      guests: "L'ensemble des visiteurs",
      address: (address) => `Un visiteur depuis ${address}`,
      gone: "Un compte supprimé",
    },
    shares: {
      model_spend: {
        title: "Dépenses du modèle",
        effect:
          "Les réponses passent en mode guidé, au plus tard jusqu'à minuit UTC. Demander un conseiller reste possible. Si tous vos visiteurs ont la même adresse, réglez GUICHET_PROXIES sur le serveur.",
      },
      tickets: {
        title: "Tickets",
        effect:
          "Aucun autre ticket n'est ouvert pendant un jour au plus, et la personne en est informée. Ce qu'elle écrit reste dans les messages. Si tous vos visiteurs ont la même adresse, réglez GUICHET_PROXIES sur le serveur.",
      },
      unpaid_orders: {
        title: "Commandes impayées",
        effect:
          "Le client ne peut plus commander dans la discussion avant qu'une commande soit payée ou annulée. Un conseiller lui est proposé.",
      },
      sign_in_codes: {
        title: "Codes de connexion",
        effect:
          "Ses demandes de code pour cet e-mail sont refusées, pendant un jour au plus. La connexion sur le site de la boutique fonctionne toujours.",
      },
      passwords: {
        title: "Mots de passe erronés pour la console",
        effect:
          "Les essais suivants sont refusés pendant 15 minutes au plus. Les navigateurs déjà utilisés pour se connecter sont comptés à part. Si vous ignorez de qui il s'agit, activez le second facteur.",
      },
      uploads: {
        title: "Fichiers envoyés",
        effect: "L'envoi de fichiers dans la discussion est refusé pendant un jour au plus. Écrire reste possible.",
      },
      live_feeds: {
        title: "Fenêtres de discussion ouvertes",
        effect:
          "Les fenêtres suivantes de cette adresse ne se mettent pas à jour en direct. Si tous vos visiteurs ont cette même adresse, réglez GUICHET_PROXIES sur le serveur.",
      },
    },
  },
};

export const fairUse = { en, fr };
