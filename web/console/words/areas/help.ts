import { firstRun } from "./first-run.ts";

const en = {
  help: {
    lead: "The assistant answers questions on delivery, returns and the like from these pages.",
    write: "New page",
    untitled: "Untitled",
    inUse: "In use",
    inUseFor: (location: string) => `Used in place of ${location}`,
    unsaved: "Unsaved changes",
    neverSaved: "Not saved yet",
    written: {
      title: "Written here",
      noneBeside: "None yet. A page that you write here is searched along with those below.",
      deleted: (count: number) => `Deleted pages (${count})`,
      empty: {
        title: "No help pages yet",
        text: "Start with delivery and returns. The assistant uses a page as soon as you save it.",
      },
    },
    sources: {
      folder: {
        title: "From the help folder",
        lead: (name: string) => `The files in ${name}. Replace one to edit it here: the file stays as it is.`,
      },
      site: {
        title: "From your site",
        lead: (name: string) => `Read from ${name}. A page that you replace here no longer follows the site.`,
      },
      count: (count: number) => (count === 1 ? "1 page" : `${count} pages`),
      failed: (reason: string) => `The last reading failed: ${reason}`,
      replace: "Replace",
      notUsed: "Not used",
      replacedBy: "replaced by",
    },
    try: {
      title: "Try a question",
      lead: "See the passages that the assistant would get, the best first.",
      question: "A customer's question",
      example: "How long does delivery take?",
      verb: "Try",
      nothing: "Nothing fits. The customer would be told that the pages do not say, and be offered a person.",
    },
    unanswered: {
      title: "Questions that the pages could not answer",
      lead: "From the last 90 days, the most asked first. A question leaves once the search finds a page for it.",
      none: "There are none at present.",
      conversations: (count: number) => (count === 1 ? "1 conversation" : `${count} conversations`),
      wasQuoted: "A page was found, but a person was needed",
      write: "Write a page",
      dismiss: "Dismiss",
      undo: "Undo",
      more: (count: number) => `Rarer ones that are not shown: ${count}.`,
      partial: "Only the latest 500 questions are counted.",
      byWords:
        "Grouped by their words, since the meaning model is not ready. “guichet pull” installs it on the server.",
    },
    fields: {
      title: "Title",
      text: "Text",
      hint: "Customers may be shown this word for word, with the title. Start a line with ## for each subject, in the words that they use.",
      keywords: "Other words for it (optional)",
      keywordsExample: "Such as: shipping, postage",
      url: "Link for customers (optional)",
      language: "Language",
      anyLanguage: "Tell from the text",
      asked: "Customers asked this. Keep their personal details out of the title.",
      replaces: (location: string) => `While this page is saved, the assistant uses it and not ${location}.`,
      tooLong: (limit: string, excess: string) =>
        `A page holds ${limit} characters, and this one has ${excess} more. Divide it into several.`,
    },
    editor: {
      title: "Edit the page",
      back: "All pages",
      saved: "Saved. The assistant uses it from now on.",
      deleted: "The page is deleted.",
      unsaved: "Not saved yet. Your text is kept in this browser.",
      notKept: "Not saved yet, and this browser cannot keep your text.",
      wasDeleted: (author: string, time: string) => `${author} deleted this page on ${time}, so it is not used.`,
      restorePage: "Restore the page",
      comesBack: (location: string) => `${location} will be used again.`,
      delete: {
        verb: "Delete",
        ask: "Delete this page?",
        text: "The assistant stops using it at once. You can restore it from the deleted pages.",
      },
      discard: { verb: "Discard changes", ask: "Discard your changes?", text: "What you have not saved will be lost." },
      problems: {
        conflict: "Someone has changed this page meanwhile. Look at their version, then try again.",
        no_passage: "There is nothing here for the assistant to quote. Write an answer under the headings.",
        front_matter: "Remove the block between the two lines of --- at the top, and put its values in the fields.",
        already_replaced: "Another page replaces the same one already. Edit that page, or delete it first.",
        too_many_pages: "The console holds 200 pages at most. Delete one, or add this to another.",
      },
    },
    conflict: {
      saved: (author: string, time: string) =>
        `${author} saved the version below on ${time}, after you began. Yours is not saved. Copy into it what you want to keep of theirs.`,
      deleted: (author: string, time: string) =>
        `${author} deleted this page on ${time}, after you began. Your text is not saved.`,
      overrule: "Save mine in its place",
    },
    history: {
      title: "History",
      saved: (version: number, author: string, time: string) => `Version ${version}, by ${author} on ${time}`,
      deleted: (author: string, time: string) => `Deleted by ${author} on ${time}`,
      restore: "Restore this version",
      ask: "Restore this version?",
      verb: "Restore",
      text: "It is saved as a new version, and the assistant uses it at once.",
    },
  },
};

const fr: typeof en = {
  help: {
    lead: "L'assistant s'appuie sur ces pages pour répondre sur la livraison, les retours et le reste.",
    write: "Nouvelle page",
    untitled: "Sans titre",
    inUse: "En service",
    inUseFor: (location) => `Utilisée à la place de ${location}`,
    unsaved: "Modifications non enregistrées",
    neverSaved: "Pas encore enregistrée",
    written: {
      title: "Rédigées ici",
      noneBeside: "Aucune pour l'instant. Une page rédigée ici s'ajoute à celles ci-dessous.",
      deleted: (count) => `Pages supprimées (${count})`,
      empty: {
        title: "Aucune page d'aide",
        text: "Commencez par la livraison et les retours. L'assistant utilise une page dès son enregistrement.",
      },
    },
    sources: {
      folder: {
        title: "Du dossier d'aide",
        lead: (name) => `Les fichiers de ${name}. Remplacez-en un pour le modifier ici : le fichier reste intact.`,
      },
      site: {
        title: "De votre site",
        lead: (name) => `Lues sur ${name}. Une page remplacée ici ne suit plus le site.`,
      },
      count: (count) => (count < 2 ? `${count} page` : `${count} pages`),
      failed: (reason) => `La dernière lecture a échoué : ${reason}`,
      replace: "Remplacer",
      notUsed: "Non utilisée",
      replacedBy: "remplacée par",
    },
    try: {
      title: "Essayer une question",
      lead: "Voyez les passages que recevrait l'assistant, le meilleur en premier.",
      question: "La question d'un client",
      example: "Quel est le délai de livraison ?",
      verb: "Essayer",
      nothing:
        "Rien ne correspond. Le client apprendrait que les pages n'en parlent pas, et un conseiller lui serait proposé.",
    },
    unanswered: {
      title: "Questions restées sans réponse",
      lead: "Sur 90 jours, les plus fréquentes d'abord. Une question disparaît dès que la recherche lui trouve une page.",
      none: "Il n'y en a aucune pour l'instant.",
      conversations: (count) => (count < 2 ? `${count} conversation` : `${count} conversations`),
      wasQuoted: "Une page a été trouvée, mais il a fallu un conseiller",
      write: "Rédiger une page",
      dismiss: "Ignorer",
      undo: "Rétablir",
      more: (count) => `Questions plus rares, non affichées : ${count}.`,
      partial: "Seules les 500 dernières questions sont comptées.",
      byWords:
        "Regroupées d'après leurs mots, car le modèle de sens n'est pas prêt. « guichet pull » l'installe sur le serveur.",
    },
    fields: {
      title: "Titre",
      text: "Texte",
      hint: "Les clients peuvent lire ce texte tel quel, avec son titre. Commencez une ligne par ## pour chaque sujet, avec leurs mots à eux.",
      keywords: "Autres mots (facultatif)",
      keywordsExample: "Par exemple : envoi, port",
      url: "Lien pour les clients (facultatif)",
      language: "Langue",
      anyLanguage: "D'après le texte",
      asked: "Voici ce que des clients ont demandé. Ne laissez pas leurs données personnelles dans le titre.",
      replaces: (location) => `Tant que cette page est enregistrée, l'assistant l'utilise à la place de ${location}.`,
      tooLong: (limit, excess) =>
        `Une page contient ${limit} caractères, et celle-ci en a ${excess} de trop. Divisez-la en plusieurs pages.`,
    },
    editor: {
      title: "Modifier la page",
      back: "Toutes les pages",
      saved: "Page enregistrée. L'assistant l'utilise dès maintenant.",
      deleted: "La page est supprimée.",
      unsaved: "Pas encore enregistré. Votre texte est conservé dans ce navigateur.",
      notKept: "Pas encore enregistré, et ce navigateur ne peut pas conserver votre texte.",
      wasDeleted: (author, time) => `${author} a supprimé cette page le ${time}. Elle n'est plus utilisée.`,
      restorePage: "Restaurer la page",
      comesBack: (location) => `La page ${location} sera de nouveau utilisée.`,
      delete: {
        verb: "Supprimer",
        ask: "Supprimer cette page ?",
        text: "L'assistant cesse aussitôt de l'utiliser. Vous pourrez la restaurer depuis les pages supprimées.",
      },
      discard: {
        verb: "Abandonner",
        ask: "Abandonner vos modifications ?",
        text: "Ce que vous n'avez pas enregistré sera perdu.",
      },
      problems: {
        conflict: "Quelqu'un a modifié cette page entre-temps. Regardez sa version, puis réessayez.",
        no_passage: "L'assistant n'a rien à citer ici. Écrivez une réponse sous les titres.",
        front_matter: "Retirez le bloc entre les deux lignes --- du début, et reportez ses valeurs dans les champs.",
        already_replaced: "Une autre page remplace déjà la même. Modifiez-la, ou supprimez-la d'abord.",
        too_many_pages: "La console contient 200 pages au plus. Supprimez-en une, ou ajoutez ce texte à une autre.",
      },
    },
    conflict: {
      saved: (author, time) =>
        `${author} a enregistré la version ci-dessous le ${time}, pendant votre saisie. La vôtre n'est pas enregistrée. Copiez-y ce que vous voulez garder de la sienne.`,
      deleted: (author, time) =>
        `${author} a supprimé cette page le ${time}, pendant votre saisie. Votre texte n'est pas enregistré.`,
      overrule: "Enregistrer la mienne à la place",
    },
    history: {
      title: "Historique",
      saved: (version, author, time) => `Version ${version}, par ${author} le ${time}`,
      deleted: (author, time) => `Supprimée par ${author} le ${time}`,
      restore: "Restaurer cette version",
      ask: "Restaurer cette version ?",
      verb: "Restaurer",
      text: "Elle est enregistrée comme une nouvelle version, que l'assistant utilise aussitôt.",
    },
  },
};

export const help = { en: { ...en, ...firstRun.en }, fr: { ...fr, ...firstRun.fr } };
