const en = {
  firstRun: {
    title: "Get your desk ready",
    ready: "Your desk is ready",
    progress: (done: number, all: number) => `Steps done: ${done} of ${all}`,
    optional: "Optional steps",
    done: "(done)",
    toDo: "(to do)",
    hide: "Hide",
    hidden: "The checklist is hidden from every admin.",
    showAgain: "Show it again",
    acceptPolicy: "Keep it as it is",
    needsVariables: "This is not done in the console. Restart the server with this in its environment:",
    steps: {
      name: { title: "Name your shop", text: "Customers see the name in the chat and in e-mails." },
      products: {
        title: "Import your products",
        text: "Drop an export from your shop's platform, such as a CSV, or connect WooCommerce in the settings.",
      },
      orders: {
        title: "Import your orders",
        text: "Customers can then track, cancel and return them. To sign in, they need a mail server or a token from your site.",
      },
      policy: {
        title: "Review the policy",
        text: "It says what the assistant may refund, cancel or change, and what waits for your approval.",
      },
      help: { title: "Write a help page", text: "Start with delivery and returns, which customers ask about most." },
      widget: {
        title: "Put the chat on your site",
        text: "Add your site's address, then paste the tag into its pages.",
      },
      answer: {
        title: "Get a first answer",
        text: "The chat opens in a new tab, as a guest sees it. Ask about a product or about your help page.",
      },
      model: {
        title: "Connect a language model",
        text: "Without one, customers get guided mode, which knows the usual requests. A model needs its provider's key too.",
      },
      mail: {
        title: "Connect a mail server",
        text: "Customers then get sign-in codes, and your replies after they leave.",
      },
      second_factor: {
        title: "Add a second factor",
        text: "Your account can approve refunds, so protect it with an app's code.",
      },
      colleague: { title: "Add a colleague", text: "Each person answers and approves under their own name." },
      rehearsal: {
        title: "Rehearse on past tickets",
        text: "See what the assistant would have done, with no effect outside.",
      },
    },
  },
};

const fr: typeof en = {
  firstRun: {
    title: "Préparez votre guichet",
    ready: "Votre guichet est prêt",
    progress: (done, all) => `Étapes terminées : ${done} sur ${all}`,
    optional: "Étapes facultatives",
    done: "(fait)",
    toDo: "(à faire)",
    hide: "Masquer",
    hidden: "La liste est masquée pour tous les administrateurs.",
    showAgain: "La réafficher",
    acceptPolicy: "Les garder telles quelles",
    needsVariables: "Cela ne se fait pas dans la console. Redémarrez le serveur avec ceci dans son environnement :",
    steps: {
      name: { title: "Nommez votre boutique", text: "Les clients voient ce nom dans le chat et dans les e-mails." },
      products: {
        title: "Importez vos produits",
        text: "Déposez un export de votre plateforme, par exemple un CSV, ou connectez WooCommerce dans les réglages.",
      },
      orders: {
        title: "Importez vos commandes",
        text: "Les clients pourront les suivre, les annuler et les retourner. Pour se connecter, il leur faut un serveur de messagerie ou un jeton de votre site.",
      },
      policy: {
        title: "Relisez les règles",
        text: "Elles fixent ce que l'assistant peut rembourser, annuler ou modifier, et ce qui attend votre validation.",
      },
      help: {
        title: "Rédigez une page d'aide",
        text: "Commencez par la livraison et les retours, les sujets les plus demandés.",
      },
      widget: {
        title: "Installez le chat sur votre site",
        text: "Ajoutez l'adresse du site, puis collez la balise dans ses pages.",
      },
      answer: {
        title: "Obtenez une première réponse",
        text: "Le chat s'ouvre dans un nouvel onglet, tel qu'un visiteur le voit. Interrogez-le sur un produit ou sur votre page d'aide.",
      },
      model: {
        title: "Connectez un modèle de langage",
        text: "Sans modèle, les clients sont servis en mode guidé, qui connaît les demandes courantes. Il vous faudra aussi une clé du fournisseur du modèle.",
      },
      mail: {
        title: "Connectez un serveur de messagerie",
        text: "Les clients reçoivent alors leurs codes de connexion, et vos réponses après leur départ.",
      },
      second_factor: {
        title: "Ajoutez un second facteur",
        text: "Votre compte peut valider des remboursements : protégez-le avec une application d'authentification.",
      },
      colleague: { title: "Ajoutez un collègue", text: "Chacun répond et valide sous son propre nom." },
      rehearsal: {
        title: "Lancez une simulation sur d'anciens tickets",
        text: "Voyez ce qu'aurait fait l'assistant, sans aucun effet à l'extérieur.",
      },
    },
  },
};

export const firstRun = { en, fr };
