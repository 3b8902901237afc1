import type { FigureWords } from "../claims.ts";
import { anyOf, numbered } from "../lists.ts";

export const figures: FigureWords = {
  numbers: [
    ...numbered(
      `zero un deux/deuxieme/paire/duo trois/troisieme quatre/quatrieme cinq/cinquieme six sept huit neuf dix/dizaine onze douze/douzaine treize
      quatorze quinze/quinzaine seize`,
      0,
    ),
    ...numbered(
      "vingt trente quarante cinquante soixante septante quatre-vingts/quatre-vingt nonante cents/cent",
      20,
      10,
    ),
  ],
  one: "une",
  and: "et",
  upTo: anyOf`a, ou, et`,
  currencies: "balles",
  cents: "centimes?",
  costs: anyOf`coute, (?:prix|total) est de`,
  isFree: "(?:est|sont) (?:donc )?(?:gratuit|offert)e?s?",
  discount: anyOf`reduction, remise, rabais, promo\w*, ristourne`,
  comparing: anyOf`plus, moins, difference, ecart, economi\w+, depass\w+, au-dessus, au-dela, en dessous, rest\w+, manqu\w+, supplement\w*, total,
    en tout, au lieu, trop, marge, laisse\w*`,
  perUnit: anyOf`kilos?, (?:au|le|par|/) ?(?:kg|litre), 100 ?g, poids, ramene`,
  withinBudget: anyOf`vos, tes, avec, sous(?: les)?, (?:moins|plus) (?:de|que), depasse\w*(?: les)?, jusqu'a, dans les, ^pour`,
  budget: anyOf`budget, limite, enveloppe, vous (?:avez )?(?:indique|mentionne|demande)z?`,
  durations: {
    hour: "heures?",
    day: "(?:de )?jours?|journees?",
    week: "semaines?",
    month: "mois",
    year: "ans?|annees?",
  },
  elapsed: anyOf`il y a, depuis \S+ (?:jours|semaines|mois), retard, bonne, belle`,
  record: anyOf`commande, remboursement, reference, suivi, client, facture, dossier`,
  number: anyOf`numero, n[°º], est, le`,
  stock: {
    inStock: anyOf`en stock, reste (?:encore )?(?:quelques|des|du|de la)`,
    available: anyOf`(?<!\b(?:reste|suis) )disponibles?, dispo, nous (?:l'|les |en )avons`,
    soldOut: anyOf`rupture, epuisee?s?, indisponibles?, (?:en|n'en) (?:reste|avons) plus, plus aucune?(?! (?:somme|montant|action))`,
    counts: [
      "(?:rest(?:e|ent)|en avons)(?: (?:encore|plus|que|seulement))* #",
      String.raw`# (?:\S+ ){0,4}?(?:en stock|disponibles|restante?s)`,
      "stock (?:de|est de|:) #",
    ],
  },
};
