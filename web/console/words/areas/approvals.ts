const en = {
  approvals: {
    lead: "Requests that go past your limits, or that always need a person's approval.",
    approve: "Approve",
    reject: "Reject",
    lapses: (when: string) => `Lapses ${when}`,
    note: (note: string) => `Reason given: “${note}”`,
    why: (reason: string) => `Why it needs approval: ${reason}`,
    blocked:
      "Nobody knows yet whether an earlier request went through. Answer that under Tasks, then approve this one.",
    final: (name: string) => `This is final. ${name} is told the outcome.`,
    finalRefund: (name: string) => `This is final. ${name} is told the outcome, unless the team started this refund.`,
    tabs: { waiting: "Waiting", decided: "Decided" },
    ask: { approve: "Approve this request?", reject: "Reject this request?" },
    statuses: { approved: "Approved", rejected: "Rejected", expired: "Lapsed", void: "Void" },
    outcomes: {
      approved: "Approved. Anything left to do is under Tasks.",
      rejected: "Rejected.",
      expired: "It waited too long, and has lapsed.",
      void: "Nothing was done: its terms have changed, its action is switched off, or another service refused it.",
      unknown: "Approved, but it may not have gone through. Check it under Tasks.",
    },
    empty: {
      waiting: { title: "Nothing to approve", text: "The limits are set in guichet.yaml." },
      decided: { title: "No decision yet", text: "Who decided what is kept here." },
    },
  },
};

const fr: typeof en = {
  approvals: {
    lead: "Les demandes qui dépassent vos plafonds, ou qui exigent toujours un accord.",
    approve: "Approuver",
    reject: "Refuser",
    lapses: (when) => `Expire ${when}`,
    note: (note) => `Motif donné : « ${note} »`,
    why: (reason) => `Motif de la validation : ${reason}`,
    blocked:
      "On ignore encore si une demande précédente a abouti. Répondez-y dans les tâches, puis approuvez celle-ci.",
    final: (name) => `C'est définitif. ${name} recevra la réponse.`,
    finalRefund: (name) => `C'est définitif. ${name} recevra la réponse, sauf si l'équipe a lancé ce remboursement.`,
    tabs: { waiting: "En attente", decided: "Décidées" },
    ask: { approve: "Approuver cette demande ?", reject: "Refuser cette demande ?" },
    statuses: { approved: "Approuvée", rejected: "Refusée", expired: "Expirée", void: "Caduque" },
    outcomes: {
      approved: "Approuvée. S'il reste quelque chose à faire, c'est dans les tâches.",
      rejected: "Demande refusée.",
      expired: "La demande a trop attendu et a expiré.",
      void: "Rien n'a été fait : ses conditions ont changé, son action est désactivée, ou un autre service l'a refusée.",
      unknown: "Approuvée, mais elle n'a peut-être pas abouti. Vérifiez-la dans les tâches.",
    },
    empty: {
      waiting: { title: "Rien à valider", text: "Les plafonds se règlent dans guichet.yaml." },
      decided: { title: "Aucune décision", text: "Vous verrez ici qui a décidé quoi." },
    },
  },
};

export const approvals = { en, fr };
