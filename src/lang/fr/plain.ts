import { anyOf } from "../lists.ts";
import type { PlainPhrases } from "../plain.ts";

const order = anyOf`(?:(?:ma|mon|la|le|notre) )?(?:derniere )?(?:commande|colis|livraison|paquet)(?: (?:numero |no |n )?#)?,
    (?:la )?#`;
const ofOrder = anyOf`(?:de |du |pour )?${order}`;
const refund = anyOf`(?:mon|le) remboursement(?: ${ofOrder})?`;
const where = anyOf`ou (?:en )?est, ou se trouve, (?:(?:avez vous )?des )?nouvelles de,
    (?:quel est )?(?:le |l )?(?:statut|etat) de`;
const sent = anyOf`(?:ete )?(?:expediee?|envoyee?|partie?|en route)`;

export const plain: PlainPhrases = {
  whereabouts: anyOf`${where} ${order}, ${order} (?:en )?est ou, suivre (?:une commande|${order}),
    (?:le )?(?:suivi|statut) ${ofOrder}, (?:quel est )?(?:le |mon )?(?:numero|lien) de suivi(?: ${ofOrder})?,
    (?:est ce que |si )?${order} (?:est|a t|a)(?: elle| il)? ${sent}, avez vous (?:expedie|envoye) ${order}`,
  arrival: anyOf`quand (?:arrive|arrivera|va arriver|sera livree?|vais je recevoir|recevrai je|est ce que je vais recevoir) ${order},
    ${order} (?:arrive|arrivera|sera livree?) quand,
    quand ${order} (?:arrive|arrivera|sera(?: t (?:elle|il))? livree?|va(?: t (?:elle|il))? arriver)`,
  refund: anyOf`${where} ${refund}, (?:suivi|statut) (?:de mon |du )?remboursement,
    ${refund} a t il ete (?:effectue|traite|fait|envoye)`,
  greeting: anyOf`bonjour, bonsoir, salut, coucou, madame, monsieur, j ai une question, j ai besoin d aide`,
  thanks: anyOf`(?:(?:ok|d accord|super|parfait|tres bien) )?merci(?: beaucoup| bien)?(?: pour (?:votre|ton) aide)?,
    au revoir, bonne (?:journee|soiree)`,
  filler: anyOf`s il (?:vous|te) plait, svp, stp, (?:pouvez|pourriez) vous me dire,
    (?:je voudrais|j aimerais|je souhaite|je veux)(?: savoir)?, question, ${order}`,
};
