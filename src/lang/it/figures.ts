import type { FigureWords } from "../claims.ts";
import { anyOf, numbered } from "../lists.ts";

export const figures: FigureWords = {
  numbers: [
    ...numbered(
      `zero uno due/seconda tre quattro cinque sei sette otto nove dieci undici dodici/dozzina tredici quattordici quindici sedici
      diciassette diciotto diciannove`,
      0,
    ),
    ...numbered("venti trenta quaranta cinquanta sessanta settanta ottanta novanta cento", 20, 10),
  ],
  one: "una?",
  and: "e",
  upTo: anyOf`a, o, e, ai`,
  currencies: anyOf`dollari, sterline, franchi`,
  cents: "centesimi",
  costs: anyOf`costa, costano, (?:prezzo|totale) e di`,
  isFree: "(?:e|sono) (?:ora )?(?:gratis|gratuit[oaie]|in omaggio)",
  discount: anyOf`scont[oi], scontat[oaie], ribasso, coupon`,
  comparing: anyOf`piu, meno, differenza, risparmi\w*, avanz\w+, manc\w+, rest\w+, riman\w+, rimarr\w+, super\w+, sfor\w+, oltre, sopra, sotto, totale, in tutto, invece, anziche, extra, margine`,
  perUnit: anyOf`chil[oi], (?:al|/) ?(?:kg|litro), 100 ?g, etto, peso`,
  withinBudget: anyOf`tuoi, suoi, con(?: i)?, (?:meno|piu) d(?:i|ei), (?:sotto|sopra|oltre|entro|supera)(?: i)?, nei, fino a, ^per`,
  budget: anyOf`budget, limite, tetto, (?:indicat|richiest|previst)[oi]`,
  durations: { hour: "ore", day: "giorn[oi]", week: "settiman[ae]", month: "mes[ei]", year: "ann[oi]" },
  elapsed: anyOf`fa, ritardo, buona`,
  record: anyOf`ordine, rimborso, riferimento, tracciamento, cliente, fattura, pratica, codice`,
  number: anyOf`numero, n, e, il`,
  stock: {
    inStock: anyOf`(?:in|a) (?:magazzino|stock), pronta consegna`,
    available: anyOf`disponibil[ei], disponibilita, ce l'abbiamo, ci sono(?=:|$), abbastanza`,
    soldOut: anyOf`esaurit[oaie], (?:e|sono) (?:\w+ )?(?:finit|terminat)[oaie], finito tutto`,
    counts: [
      "(?:restano|rimangono|rimast[ie]|ne abbiamo|ce ne sono|ultim[ie])(?: (?:solo|ancora|soltanto))? #",
      String.raw`# (?:\S+ ){0,4}?(?:in magazzino|a magazzino|disponibili|rimast[ie])`,
    ],
  },
};
