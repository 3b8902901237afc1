import { type Requests, sentences } from "../requests.ts";

export const examples: Requests["examples"] = {
  track: sentences(`Ma commande est-elle partie ? | Je n'ai toujours pas mon colis`),
  cancel: sentences(`Je renonce à ma commande, ne l'expédiez pas | Merci d'annuler mon achat`),
  refund: sentences(`Rendez-moi ce que j'ai payé | Je demande à être remboursé`),
  refund_status: sentences(`Le remboursement n'apparaît pas sur mon relevé | Quand serai-je remboursé ?`),
  return: sentences(`Je souhaite vous renvoyer cet article | Il me faut un bon de retour`),
  change: sentences(`Retirez un article de ma commande | Je voudrais modifier la quantité commandée`),
  address: sentences(`Livrez plutôt à ma nouvelle adresse`),
  problem: sentences(`Ce n'est pas ce que j'avais commandé | L'article est arrivé en morceaux`),
  order: sentences(`Je prends deux paquets de thé | Mettez-moi une théière`),
  product: sentences(`Ce thé est-il fort ? | Quel est le prix de la théière ?`),
  question: sentences(`Quels sont les frais de port ? | Sous combien de jours peut-on faire un retour ?`),
  person: sentences(`Passez-moi un conseiller`),
  complaint: sentences(`C'est inadmissible, personne ne me répond`),
  other: sentences(`Salut, ça va ?`),
};
