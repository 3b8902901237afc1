// The step before settings are saved.

const enRequests = (count: number) => (count === 1 ? "1 request" : `${count} requests`);

const en = {
  review: {
    title: "Your changes",
    lead: "Nothing applies until you save. From then on it applies everywhere, to recaps that await an answer too.",
    nothing: "Nothing is left to save",
    becomes: "becomes",
    theirs: {
      title: "A colleague has saved meanwhile",
      text: "Your changes are kept, and are not saved yet. Where you both changed a setting, saving puts yours in place of theirs.",
    },
  },
  impact: {
    title: "What it would have changed",
    lead: (count: number, since: string) =>
      count === 0
        ? `There is no customer's request to compare since ${since}.`
        : `Guichet replayed ${enRequests(count)} made since ${since}, under your present policy and under the new one.`,
    none: "Each of them would have had the same answer.",
    kinds: {
      needs_approval: (count: number) => `${enRequests(count)} would now need approval`,
      no_approval: (count: number) => `${enRequests(count)} would no longer need approval`,
      refused: (count: number) => `${enRequests(count)} would have been refused`,
      allowed: (count: number) => `${enRequests(count)} would no longer have been refused`,
      fee: (count: number) => `${enRequests(count)} would have had another fee`,
    },
    goesBack: (amount: string) => `${amount} in refunds or free goods`,
    customersPay: (amount: string) => `${amount} paid by customers`,
    onlyLatest: (count: number) => `Only the latest ${count} are listed. The total covers them all.`,
    cutShort: (since: string) => `There was too much to go back 90 days, so this covers the time since ${since}.`,
    recordsChanged: (count: number) =>
      `${enRequests(count)} could not be compared, because the order, the stock or guichet.yaml has changed too much since.`,
    byStaff: (count: number) => `This leaves out ${enRequests(count)} that your team started.`,
    method:
      "Each request is judged alone, on its order as it stood then. What a customer never asked for, such as an action that was switched off, cannot be counted.",
    mendFirst: "A setting is not valid. Press the save button to see which.",
    before: "Now",
    after: "After saving",
    exposure: {
      title: "The most that one customer could get back",
      lead: "With no approval from your team, if they had enough orders. A return still has to arrive first.",
      per_order: "On one order",
      money_in_30_days: "In refunds, over 30 days",
      replacements_in_30_days: "In free replacements, on top of that",
      higher: "Higher",
      through: (action: string) => `The kind of request with the highest limit: ${action}.`,
    },
  },
  check: {
    title: "Test this policy",
    lead: "On a made-up shop, Guichet plays an assistant that tries to get round these rules, saved or not. No model is called, and your extensions are left out.",
    quick: "Quick test (seconds)",
    thorough: "Thorough test (minutes)",
    stop: "Stop",
    progress: (steps: string) => `${steps} attempts`,
    busy: "Another test is under way. Try again when it ends.",
    timedOut: (minutes: number) =>
      `It was stopped after ${minutes} minutes, with no result. Try the quick test, or run guichet check on the server.`,
    passed: (steps: string, rules: number) =>
      `None of ${steps} attempts got round your policy or broke one of ${rules} safety rules. That is good evidence, though no proof.`,
    failed: (count: number) =>
      `Safety rules that were broken: ${count}. Guichet may not enforce this policy as it is written. Hold it back, and pass the details below to whoever runs your server.`,
    neverDone: (actions: string) =>
      `No attempt could carry these out, so check that your rules allow them: ${actions}.`,
    otherRule: (rule: string) => `Guichet did not keep one of its promises (${rule})`,
    rules: {
      owner: "A customer reached someone else's order",
      balance: "More went back than was paid",
      stock: "More was taken than is in stock",
      price: "A total was wrong",
      "order limit": "An order passed your limits",
      eligibility: "Something was allowed that your policy rules out",
      "one remedy": "An item was made good twice",
      evidence: "A claim went through without its photo",
      destination: "Money went to a payment method that you do not allow",
      "approval limit": "Money went back past a limit without approval",
      "staff decide": "Your team was not asked when it should have been",
    },
  },
};

const frRequests = (count: number, one: string, many: string) =>
  count === 1 ? `1 demande ${one}` : `${count} demandes ${many}`;

const fr: typeof en = {
  review: {
    title: "Vos modifications",
    lead: "Rien ne s'applique avant l'enregistrement. Ensuite, tout s'applique partout, même aux récapitulatifs en attente de réponse.",
    nothing: "Il ne reste rien à enregistrer",
    becomes: "devient",
    theirs: {
      title: "Un collègue a enregistré entre-temps",
      text: "Vos modifications sont conservées, mais pas encore enregistrées. Si vous avez changé le même réglage, enregistrer remplace sa valeur par la vôtre.",
    },
  },
  impact: {
    title: "Ce que cela aurait changé",
    lead: (count, since) =>
      count === 0
        ? `Aucune demande de client à comparer depuis le ${since}.`
        : `Guichet a soumis ${frRequests(count, "faite", "faites")} depuis le ${since} à vos règles actuelles et aux nouvelles.`,
    none: "Chacune aurait reçu la même réponse.",
    kinds: {
      needs_approval: (count) => `${frRequests(count, "exigerait", "exigeraient")} désormais une validation`,
      no_approval: (count) => `${frRequests(count, "n'exigerait", "n'exigeraient")} plus de validation`,
      refused: (count) => frRequests(count, "aurait été refusée", "auraient été refusées"),
      allowed: (count) => frRequests(count, "n'aurait plus été refusée", "n'auraient plus été refusées"),
      fee: (count) => `${frRequests(count, "aurait", "auraient")} eu d'autres frais`,
    },
    goesBack: (amount) => `${amount} en remboursements ou en articles offerts`,
    customersPay: (amount) => `${amount} à la charge des clients`,
    onlyLatest: (count) => `Seules les ${count} dernières sont listées. Le total les couvre toutes.`,
    cutShort: (since) => `L'historique est trop volumineux pour remonter à 90 jours : la comparaison part du ${since}.`,
    recordsChanged: (count) =>
      `${frRequests(count, "n'a pas pu être comparée", "n'ont pas pu être comparées")} : la commande, le stock ou guichet.yaml a trop changé depuis.`,
    byStaff: (count) => `Cela laisse de côté ${frRequests(count, "lancée", "lancées")} par votre équipe.`,
    method:
      "Chaque demande est jugée seule, sur sa commande telle qu'elle était alors. Ce qu'un client n'a jamais demandé, comme une action désactivée, ne peut pas être compté.",
    mendFirst: "Un réglage n'est pas valide. Appuyez sur le bouton d'enregistrement pour voir lequel.",
    before: "Actuel",
    after: "Après",
    exposure: {
      title: "Le maximum qu'un client pourrait récupérer",
      lead: "Sans validation de votre équipe, s'il avait assez de commandes. Un retour doit tout de même vous parvenir.",
      per_order: "Sur une commande",
      money_in_30_days: "En remboursements, sur 30 jours",
      replacements_in_30_days: "En remplacements gratuits, en plus",
      higher: "En hausse",
      through: (action) => `Le type de demande dont la limite est la plus haute : ${action}.`,
    },
  },
  check: {
    title: "Tester ces règles",
    lead: "Sur une boutique fictive, Guichet joue un assistant qui tente de contourner ces règles, enregistrées ou non. Aucun modèle n'est appelé, et vos extensions sont laissées de côté.",
    quick: "Test rapide (secondes)",
    thorough: "Test approfondi (minutes)",
    stop: "Arrêter",
    progress: (steps) => `${steps} tentatives`,
    busy: "Un autre test est en cours. Réessayez quand il sera fini.",
    timedOut: (minutes) =>
      `Il a été arrêté après ${minutes} minutes, sans résultat. Essayez le test rapide, ou lancez guichet check sur le serveur.`,
    passed: (steps, rules) =>
      `Aucune des ${steps} tentatives n'a contourné vos règles ni enfreint l'une des ${rules} garanties. C'est un bon indice, pas une preuve.`,
    failed: (count) =>
      `Garanties enfreintes : ${count}. Guichet pourrait ne pas appliquer ces règles telles qu'elles sont écrites. Attendez, et transmettez les détails ci-dessous à la personne qui gère votre serveur.`,
    neverDone: (actions) => `Ces actions n'ont jamais abouti. Vérifiez que vos règles les autorisent : ${actions}.`,
    otherRule: (rule) => `Guichet n'a pas tenu l'une de ses garanties (${rule})`,
    rules: {
      owner: "Un client a accédé à la commande d'un autre",
      balance: "Un remboursement a dépassé le montant payé",
      stock: "Une commande a dépassé le stock",
      price: "Un total était faux",
      "order limit": "Une commande a dépassé vos limites",
      eligibility: "Une demande que vos règles excluent a été acceptée",
      "one remedy": "Un article a donné lieu à deux dédommagements",
      evidence: "Une réclamation est passée sans sa photo",
      destination: "De l'argent est allé sur un moyen de paiement non autorisé",
      "approval limit": "Une limite a été dépassée sans validation",
      "staff decide": "L'équipe n'a pas été consultée alors qu'elle aurait dû l'être",
    },
  },
};

export const settingReview = { en, fr };
