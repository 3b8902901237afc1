import type { FigureWords } from "../claims.ts";
import { anyOf, numbered } from "../lists.ts";

export const figures: FigureWords = {
  numbers: [
    ...numbered(
      `zero one two/pair/second three/third four/fourth five/fifth six seven eight nine ten eleven twelve/dozen thirteen
      fourteen fifteen sixteen seventeen eighteen nineteen`,
      0,
    ),
    ...numbered("twenty thirty forty fifty sixty seventy eighty ninety hundred", 20, 10),
  ],
  // In "€12 a month", it means "each".
  one: String.raw`(?<!(?:\d|€|once|twice|times|hours|days|euros?|dollars?) )an?`,
  and: "and",
  upTo: anyOf`to, or, and`,
  currencies: anyOf`dollars?, pounds?, francs?, yens?, bucks`,
  cents: "cents",
  costs: anyOf`costs?, (?:price|total) is`,
  isFree: String.raw`(?:is|are|it's|yours) (?:now )?(?:for )?free\b(?! (?:to|of|from)\b|-)`,
  discount: anyOf`discount\w*, off, rebate, reduction, promo\w*`,
  comparing: anyOf`more, less, cheaper, dearer, pricier, extra, additional, difference, sav(?:e|es|ing), over, above, under, below,
    short, left\w*, leav(?:e|es|ing), remain\w*, spare, by, exceeds?, new total, total, overall, in all, instead, net, back, away, another, gap, still`,
  perUnit: anyOf`kilos?, kilograms?, (?:per|a|/) ?(?:kg|litre|liter|100 ?g), weight`,
  withinBudget: anyOf`your, with, under, below, within, over, above, beyond, exceeds?, than, up to, (?:out|short) of, ^for`,
  budget: anyOf`budget, limit, you (?:mentioned|said|asked for|requested|quoted)`,
  durations: {
    hour: "h|hours?",
    day: "(?:(?:working|business|calendar) )?days?",
    week: "weeks?",
    month: "months?",
    year: "years?",
  },
  elapsed: anyOf`ago, since, been, old, late, nice, good, great, lovely, wonderful, hours a day, days a week`,
  record: anyOf`(?<!\b(?:to|can|cannot|can't|you|i) )(?:order|refund), ticket, reference, ref, sku, tracking, customer, invoice, case`,
  number: anyOf`number, no, id, is, code`,
  stock: {
    inStock: anyOf`in[ -]stock, back in stock, plenty (?:left|of), ready to ship, on the shelf, (?:got|have) plenty, from stock, ready to order`,
    available: anyOf`available, we (?:still |do )?have (?:it|them|that|enough|plenty|both)`,
    soldOut: anyOf`out[ -]of[ -]stock, sold[ -]out, (?:run|ran|we're|we are) (?:completely |currently )?out, none left, unavailable, (?:are|is) all gone`,
    counts: [
      String.raw`only #(?= of\b)`,
      String.raw`# (?:\S+ ){0,4}?(?:left|in stock|available|remaining|remain)`,
      "(?:down to(?: (?:the|our) last| just| only)?|stock(?: is|:)|stock of|(?:the|our) last) #",
    ],
  },
};
