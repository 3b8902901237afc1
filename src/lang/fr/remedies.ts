// What customers read in French of claims, returns, withdrawal and delivery. Amounts and dates arrive formatted.
import type { remedies as english } from "../en/remedies.ts";
import { PERSON } from "./shop.ts";

export const remedies: typeof english = {
  deliversOnlyTo: (countries) => `Nous ne livrons que dans ces pays : ${countries}.`,
  withDelivery: (amount) => `Ce montant comprend ${amount} de frais de livraison.`,
  goodwill: (order, amount) => `Geste commercial : remboursement de ${amount} sur la commande ${order}.`,
  tooLateToCancel: (order) =>
    `La commande ${order} était déjà partie, nous n'avons donc pas pu l'annuler. Vous pourrez demander ici à la retourner dès son arrivée.`,
  tooLateToMove: (order) => `La commande ${order} était déjà partie, elle ira donc à son ancienne adresse. ${PERSON}`,
  tooLateToRemove: (order) =>
    `Ces articles de la commande ${order} étaient déjà partis, ils en font donc toujours partie. Vous pourrez demander ici à les retourner dès leur arrivée.`,

  returns: {
    portal: (link) => `Vous pouvez organiser le retour ici : ${link}`,
    fee: (amount) => `Des frais de ${amount} s'appliquent.`,
    notAccepted: (goods) => `Nous n'avons pas pu accepter ces articles : ${goods}. ${PERSON}`,
  },

  claim: {
    recaps: {
      damaged: (order) => `Endommagé, dans la commande ${order} :`,
      wrong_item: (order) => `Commandé dans ${order}, mais un autre article est arrivé :`,
      missing: (order) => `Manquant dans la commande ${order} :`,
      lost: (order) => `Jamais reçu, de la commande ${order} :`,
    },
    replacement: "Nous vous les renvoyons gratuitement. Vous n'avez rien à nous retourner.",
    notSent: "Ce qui n'est pas encore parti ne sera pas expédié.",
    replacementBooked: (order) =>
      `Votre remplacement gratuit pour la commande ${order} est enregistré. Nous vous en donnerons des nouvelles ici.`,
    replacementOrdered: (order) => `Le remplacement pour la commande ${order} est en préparation.`,
    replacementDropped: (order) =>
      `Notre équipe n'a pas pu envoyer le remplacement pour la commande ${order}. Vous pouvez demander ici une autre solution.`,
    notLostYet: (order, date) =>
      `La commande ${order} est peut-être encore en route. Si elle n'est pas arrivée le ${date}, dites-le-moi et je pourrai la considérer comme perdue.`,
    mayTurnUp: (order, date) =>
      `La commande ${order} est indiquée comme livrée, et ces colis se retrouvent souvent chez un voisin ou en point relais. Si ce n'est pas le cas le ${date}, dites-le-moi et je pourrai la considérer comme perdue.`,
  },

  withdrawal: {
    recap: (order) => `Je me rétracte du contrat pour ces articles de la commande ${order} :`,
    receipt: (order) => `Nous avons bien reçu votre rétractation pour la commande ${order}.`,
    notSent: "Ceux qui ne sont pas encore partis seront retenus : vous ne retournez que ce que vous avez reçu.",
    hasLeft: (order) =>
      `La commande ${order} n'a pas pu être arrêtée. Votre rétractation reste valable : merci de nous retourner les articles dès leur arrivée.`,
  },

  refusals: {
    return_first: (order) =>
      `Pour la commande ${order}, nous remboursons les articles une fois retournés. Vous pouvez demander un retour, ou me dire s'ils ont un problème.`,
    item_excluded: (order) =>
      `L'un de ces articles de la commande ${order} fait partie de ceux que nous ne reprenons pas. ${PERSON}`,
    status_unknown: (order) =>
      `La commande ${order} a un statut que je ne connais pas, je ne peux donc ni la modifier ni la rembourser. ${PERSON}`,
    other_currency: (order) =>
      `La commande ${order} est dans une autre devise, je ne peux donc pas faire ce calcul. ${PERSON}`,
    delivery_fee_differs: (order) =>
      `La livraison dans ce pays n'a pas le même prix, je ne peux donc pas y envoyer la commande ${order}. ${PERSON}`,
    unknown_product: () => "Je ne trouve pas l'un de ces produits dans le catalogue.",
    item_unavailable: () => "L'un de ces produits n'est pas disponible dans cette quantité.",
    quantity_limit: (order) =>
      `La commande ${order} contiendrait plus d'exemplaires d'un produit que je ne peux en accepter. ${PERSON}`,
    nothing_left_to_ship: (order) => `Il ne resterait rien dans la commande ${order}. Je peux plutôt l'annuler.`,
    problem_not_covered: () => `Ce type de problème doit être examiné par notre équipe. ${PERSON}`,
    only_replaced: () => `Pour ce problème, je peux proposer un remplacement, mais pas un remboursement. ${PERSON}`,
    only_refunded: () => `Pour ce problème, je peux proposer un remboursement, mais pas un remplacement. ${PERSON}`,
    not_shipped_yet: (order) => `La commande ${order} n'a pas encore été expédiée.`,
    still_to_come: (order) =>
      `Certains de ces articles de la commande ${order} ne sont pas encore partis, et restent à venir. Si vous préférez ne pas attendre, signalez-les comme manquants et demandez un remboursement.`,
    already_claimed: (order) =>
      `Il ne reste pas dans la commande ${order} autant de ces articles sans remplacement, remboursement ni retour. ${PERSON}`,
    claim_window_closed: (order) =>
      `Le délai pour signaler un problème sur la commande ${order} est dépassé. ${PERSON}`,
    photo_needed: () => "Merci de m'envoyer une photo qui montre le problème, et je pourrai continuer.",
    replacement_unavailable: () =>
      "L'un de ces articles est en rupture de stock, je ne peux donc pas le remplacer. Vous pouvez demander un remboursement, ou un conseiller.",
    partly_refunded: (order) =>
      `Une partie de la commande ${order} fait déjà l'objet d'un remboursement, je ne peux donc pas remplacer tout cela en plus. ${PERSON}`,
    already_replaced: (order) =>
      `Les articles de la commande ${order} ont fait l'objet d'un remplacement, je ne peux donc rien rendre de plus. ${PERSON}`,
    nothing_to_refund: (order) =>
      `Ces articles de la commande ${order} étaient gratuits, il n'y a donc rien à rembourser.`,
    goodwill_used: (order) => `La commande ${order} a déjà bénéficié d'un geste commercial. ${PERSON}`,
    nothing_left_to_withdraw: (order) =>
      `Tout le contenu de la commande ${order} fait déjà l'objet d'un retour ou d'un remboursement. ${PERSON}`,
  },
};
