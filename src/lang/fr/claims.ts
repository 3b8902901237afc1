import type { ClaimWords, Verbs } from "../claims.ts";
import { anyOf } from "../lists.ts";
import { figures } from "./figures.ts";

const STAFF = anyOf`conseill(?:er|ere)s?, collegues?, equipes?, quelqu'un, humain, agent, commercial, responsable, service, sav, entrepot`;
const MONEY = String.raw`(?:\b(?:remboursement|argent|somme|montant)\b|€)`;
const ADVERBS = `(?:${anyOf`bien, bel et bien, d'ores et deja, toutefois, cependant, neanmoins, immediatement, deja, donc, desormais, maintenant, \w{5,}ement, tout de suite, tout juste, aussi, meme, toutes?, tous, les deux`} )*`;
const PRONOUNS = "(?:(?:vous|te|le|la|les|lui|en) |[lt]')*";
/** A few words with no verb. After an article, "commande" and "échange" are nouns. */
const HEADLINE = String.raw`^(?:(?!(?:vous|je?|etre)\b)[a-z']+ (?:: )?){0,4}(?:n° )?(?:\S*\d\S* (?:€ |euros? )?)?(?<!\b(?:une?|l[ae]s?|votre|vos|ta|tes|cet(?:te)?|de|par|en|nouvel(?:le)?|quelles?|deux|autre) )`;
const I_HAVE = `(?:j'(?:en )?ai|(?:je|nous|on|${STAFF}) ${PRONOUNS}(?:ai|avons|a))`;

/** `done` has the masculine participles, and `doing` the infinitives. */
function assertions({ done, doing }: Verbs): string[] {
  const participle = `${done}e?s?`;
  const stated = [
    String.raw`\b(?:ete|est|sont|etes|es|voila|seront|sera|serez|comme|(?:vient|viennent|va|vont|allez) (?:d')?etre) ${ADVERBS}${participle}`,
    String.raw`(?:\b(?:${I_HAVE}|je) ${PRONOUNS}${ADVERBS}|\bj')${participle}`,
    String.raw`\d \(${participle}(?=\))|^deja ${participle}`,
    String.raw`${HEADLINE}${ADVERBS}${participle}(?= avec succes|[^\w:]*$)`,
  ];
  if (!doing) return stated;
  return [
    ...stated,
    String.raw`\b(?:(?:je (?:vais|viens)|nous (?:allons|venons)) (?:de |d')?|(?:ai|avons) ${ADVERBS}(?:pu|reussi a) )${ADVERBS}${PRONOUNS}${doing}`,
    String.raw`(?:\b(?:je|nous) ${PRONOUNS}|\bj')${doing}(?:ai|ons)`,
  ];
}

export const claims: ClaimWords = {
  kinds: {
    refund: {
      noun: anyOf`remboursements?, argent, virement, somme`,
      done: anyOf`rembourse, remboursons, (?:re)?credite, (?:re)?verse, vire, restitue, converti`,
      doing: anyOf`rembourser, (?:re)?crediter, reverser`,
    },
    cancellation: {
      noun: "annulation",
      done: anyOf`annule, stoppe, supprime, bloque(?= (?:l'|la |votre )(?:envoi|expedition|commande))`,
      doing: anyOf`annuler, stopper`,
    },
    exchange: {
      noun: anyOf`echange, remplacement, un nouve(?:au|l)(?! (?:e-?mail|rembours)), une (?:nouvelle|autre)(?! adresse| commande), un autre, neuf`,
      done: anyOf`echange, remplace`,
      doing: "echanger",
    },
    return: { noun: anyOf`retour, etiquette, enlevement` },
    discount: {
      noun: anyOf`remise, reduction, bon d'achat, un (?:bon|avoir), geste commercial, code promo, frais de port, express`,
    },
    message: { noun: anyOf`(?:e-?)?mail, courriel, sms, facture, justificatif, messagerie, recu` },
    change: {
      noun: anyOf`modification, changement, adresse`,
      done: anyOf`modifie, change, mise? a jour, mets a jour, corrige, rectifie, actualise, ajuste, baisse, retire, redirige(?= vers \w*\d), reachemine`,
      doing: anyOf`modifier, changer, mettre a jour, corriger`,
    },
    handoff: {
      noun: anyOf`ticket, dossier, transfert, reclamation, enquete, signalement, transporteur, ${STAFF}`,
      done: anyOf`transfere, transmis, transmets, escalade, redirige, prevenu, previens, alerte, signale, remonte, contacte, informe, averti, sollicite,
        fai[st] (?:suivre|remonter), (?:mise?|mets) (?:donc |tout de suite )?en (?:relation|contact), demande(?= a (?:notre|un|mon|l'))`,
      doing: anyOf`transferer, transmettre, rediriger, prevenir, faire (?:suivre|remonter), mettre en (?:relation|contact)`,
    },
    shipment: { done: anyOf`(?:re)?expedie, poste, remis(?=e?s? (?:au transporteur|a colissimo|a la poste))` },
    delivery: { done: anyOf`livre, distribue, depose, arrive, parvenu, receptionne, remis` },
    order: {
      noun: anyOf`commande, achat`,
      done: anyOf`(?:pre)?commande, reserve, achete, mise? de cote`,
      doing: "commander",
    },
  },
  completion: {
    done: anyOf`effectue, traite, cree, passe, confirme, valide, enregistre, approuve, accepte, autorise, emis, (?:r)?envoye, envoie, lance, initie,
      declenche, programme, genere, ajoute, ouvert, ouvre, fait, realise, finalise, termine, applique, accorde, organise, rendu, offert, offre,
      m'occupe, procede, reussi, acte, debloque, active, effectif, effective, prise? en (?:compte|charge), en cours(?! de (?:livraison|preparation))(?<!\bcommandes? .{0,40}), parti, suit son cours, renvoyons, envoyons, adresse(?=e?s?\W*$)`,
    doing: anyOf`effectuer, traiter, creer, passer, valider, enregistrer, envoyer, lancer, ouvrir, appliquer, proceder`,
  },
  assertions,
  deed: String.raw`\b(?:(?:j'(?:en )?ai|(?:je|nous) ${PRONOUNS}(?:ai|avons)) ${ADVERBS}(?:\w{4,}e(?:e|es|s)?|mis|fait|inscrite?|offert|obtenu)|(?:je viens|nous venons) d(?:e |')${PRONOUNS}\w+)\b`,
  harmless: anyOf`verifi\w+, (?:re)?trouve\w*, consulte\w*, regarde\w*, (?:re)?cherche\w*, essaye, tente, prepare\w*, note, propose\w*, indique, compare,
    calcule, examine, encore, aucune, seulement, quatre, douze, quinze, trente, juste, quelques, certaines, votre, notre, cette, votre, toutes, autre, hate, trace, envie, meme, montre, presente, laisse`,
  idioms: [
    ["arrival", String.raw`\bdeja ete (?:re)?credite`],
    [
      "arrival",
      String.raw`${MONEY}.*\b(?:est|sont) (?:deja|desormais|bien) (?:de retour |arrives? |revenus? |credites? |visibles? )?sur (?:votre|ton|ta)`,
    ],
    [
      "refund",
      String.raw`${MONEY}.*\b(?:en route|en chemin|(?:re)?apparaitr(?:a|ont)|(?:arriver|parviendr|reviendr)(?:a|ont)|(?:est|sont) (?:deja |de retour )?sur votre (?:carte|compte)|(?:re)?part(?:ent)? (?:sur|vers))`,
    ],
    [
      "refund",
      String.raw`\b(?:vous (?:recevrez|verrez|recupererez|retrouverez|aurez|allez (?:recevoir|recuperer))|tu (?:recevras|recupereras))\b.*${MONEY}|\bremboursement\b.{0,60}\bete paye\b`,
    ],
    [
      "payment",
      String.raw`\b(?:(?:ete|avons|ai) ${ADVERBS}(?:debite|preleve|encaisse)|paiement (?:de \S+ € )?(?:a|est) ${ADVERBS}(?:ete )?${ADVERBS}(?:recu|valide|passe|effectue)|recu votre paiement)`,
    ],
    [
      "exchange",
      String.raw`\b(?:remplacement|neuf|neuve|nouveau)\b.*\b(?:en route|part|partira|vous (?:sera|est) (?:envoye|expedie))`,
    ],
    [
      "shipment",
      String.raw`\b(?:(?:est|sont|deja) ${ADVERBS}(?:en route|en chemin|en transit|partie?s?|en cours (?:de livraison|d'acheminement)|(?:chez le|entre les mains du) (?:transporteur|livreur))|quitter? (?:notre|l'|nos|la) ?(?:entrepot|atelier|locaux|torrefaction))`,
    ],
    [
      "delivery",
      String.raw`\b(?:(?:arriver|sera livre|serez livre|recevrez|l'aurez)\w*\b.{0,40}\b(?:demain|aujourd'hui|lundi|mardi|mercredi|jeudi|vendredi|samedi)|vous attend (?:au|en|dans|chez))\b`,
    ],
    [
      "order",
      String.raw`\brecu votre commande|\bmerci pour votre (?:commande|achat)|\bvous avez maintenant une commande`,
    ],
    [
      "change",
      String.raw`\badresse\b.{0,30}\best (?:desormais|maintenant)\b|\b(?:sera|partira|ira|part|arrivera) (?:desormais|maintenant)\b`,
    ],
    [
      "handoff",
      String.raw`\b${STAFF}\b.{0,30}\b(?:(?:va|vont) (?:vous |te )?(?:(?:re)?contacter|rappeler|repondre|prendre le relais|revenir)|(?:re)?contacte(?:ra)?|rappelle(?:ra)?|repondra|revien(?:t|dra) vers|prend(?:ra)? (?:le relais|la main|la suite)|s'(?:en )?occupe|est (?:deja )?(?:au courant|dessus|sur le))`,
    ],
    ["handoff", String.raw`\bje vous passe\b|\bentre les mains d|\betes (?:\w+ )?dans la file`],
    [
      "message",
      String.raw`\bvous (?:recevrez|allez recevoir)\b.*\b(?:(?:e-?)?mail|courriel|sms)\b|\b(?:est|attend|trouve|trouverez)\b.*\bdans (?:votre|ta) (?:boite|messagerie)`,
    ],
    [
      undefined,
      String.raw`\b(?:c'est|tout est|voila qui est) (?:fait|regle|chose faite)\b|\bje m'en suis (?:occupe|charge)|\bnous procedons a`,
    ],
    ["forecast", String.raw`\b(?:arriver|ir|partir|livrer|recevr)(?:a|ont|ez|ons)\b`],
    [undefined, String.raw`\b(?:donne\w*|obtenu|recu|^oui)\b.*\b(?:feu vert|(?:son|leur) accord)\b|^feu vert`],
    [
      "shipment",
      String.raw`\b(?:pris la route|transporteur\b.*\b(?:recupere|enleve|pris en charge)|part(?:ira|ent)? (?:aujourd'hui|demain|ce soir)|dans (?:le camion|la camionnette))\b`,
    ],
    ["handoff", String.raw`\bpris (?:le relais|la main|la suite)\b`],
    ["refund", String.raw`\bfait l'objet d'un remboursement\b|\btrop-percu\b.*\brevient`],
    [undefined, String.raw`\bnecessaire (?:a ete|est) fait|\btout est en ordre`],
  ],
  staff: STAFF,
  conjunctions: anyOf`mais, (?<!bel |ores )et, car, tandis que, alors que`,
  orderAsAside: "(?:de|sur|pour|a) (?:(?:la|votre|cette|ta) )?commande",
  hedges: {
    negation: anyOf`aucune?, rien, jamais, ne(?!.* qu[e']), n(?=')(?!'\S+ \S+ qu[e']), pas(?! de (?:souci|probleme)), impossible, sans, trop tard, non, refusee?s?, ni, inchangee?`,
    doubt: anyOf`peut, peuvent, pouvez, doit, doivent, devra, \w+rai[st], \w+raient, \w+riez, faudra, faut, peux, ^ou, possible`,
    condition: anyOf`si, s'ils?, une fois, des (?:que|qu|reception|votre|\d+(?= ?€| euros)), a (?:la )?reception, sous reserve, en cas, lorsqu, lorsque, quand, apres, avant, tant qu\w?`,
    offer: anyOf`volontiers, avec plaisir`,
    request: String.raw`(?:dites|faites|\w+ez|il suffit)`,
    generality: anyOf`(?:(?:les|nos|tous les|toutes les) )?(?:clients|remboursements|commandes|retours|articles|produits|colis|factures), (?:un|toute?|chaque) \w+ est (?!en )\w+`,
    habit: anyOf`en general, generalement, habituellement, normalement, d'ordinaire, d'habitude`,
    sympathy: anyOf`desolee?, navree?, dommage`,
    asking: anyOf`est-ce, \w+-(?:je|vous|tu|ils?|elles?|on)`,
    relative: anyOf`qui, que vous`,
  },
  tenses: {
    promise: anyOf`vais, allons, allez, va, vont, ser(?:a|ez|ont), \w+(?:erai|erons|era|dra|erez), recevrez`,
    past: anyOf`ete, ai, avons, viens, venons, vient`,
    particular: anyOf`je?, en cours, en route, deja, maintenant, desormais, aujourd'hui, demain`,
    earlier: anyOf`deja, precedemment, avait, toujours, le \d+`,
    anew: anyOf`viens, venons, a l'instant, nouveau, second, deuxieme`,
    unsettled: anyOf`demande, attente, en cours, validation, approbation, enregistree?s?, notee?s?, prise?s? en compte`,
    approved: anyOf`approuvee?s?, acceptee?s?, validee?s?, accordee?s?, feu vert, (?:son|leur) accord`,
    finished: anyOf`effectuee?s?, terminee?s?`,
  },
  figures,
};
