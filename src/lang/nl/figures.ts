import type { FigureWords } from "../claims.ts";
import { anyOf, numbered } from "../lists.ts";

export const figures: FigureWords = {
  numbers: [
    ...numbered(
      `nul een twee/tweede drie vier vijf zes zeven acht negen tien elf twaalf/dozijn dertien veertien vijftien zestien zeventien
      achttien negentien`,
      0,
    ),
    ...numbered("twintig dertig veertig vijftig zestig zeventig tachtig negentig honderd", 20, 10),
  ],
  one: "een",
  and: "en",
  upTo: anyOf`tot, a, of, en`,
  currencies: "pond",
  cents: "cent",
  costs: anyOf`kost, kosten, bedraagt`,
  isFree: "(?:is|zijn) (?:nu )?gratis",
  discount: String.raw`\w*korting\w*`,
  comparing: anyOf`meer, minder, duurder, goedkoper, voordeliger, \w*verschil\w*, scheelt, bespa\w+, over, boven, onder, tekort, te (?:kort|veel), rest\w*, extra, totaal\w*,
    in plaats, bij\w*, overschrij\w+`,
  perUnit: anyOf`kilo\w*, (?:per|/) ?(?:kg|liter), 100 ?g(?:ram)?, omgerekend, gewicht`,
  withinBudget: anyOf`je, jouw, uw, met, onder(?: de)?, boven(?: de)?, binnen(?: de)?, dan, tot, ^voor`,
  budget: anyOf`\w*budget\w*, limiet, genoemde, gevraagde`,
  durations: {
    hour: "uur|uren",
    day: "(?:werk|kalender)?dag(?:en)?",
    week: "week|weken",
    month: "maand(?:en)?",
    year: "jaar|jaren|jarige?",
  },
  elapsed: anyOf`geleden, sinds, fijne`,
  record: anyOf`bestelling, \w+nummer, factuur, referentie, \w+code`,
  number: anyOf`nummer, nr`,
  stock: {
    inStock: anyOf`(?:op|in|uit) voorraad, voorradig, leverbaar`,
    available: anyOf`beschikbaar, verkrijgbaar`,
    soldOut: anyOf`uitverkocht, (?:is|zijn) (?:\w+ )?op(?! \w)`,
    counts: [
      String.raw`# (?:\S+ ){0,4}?(?:op voorraad|voorradig|beschikbaar|leverbaar)`,
      String.raw`(?:(?:(?:zijn|hebben|liggen) (?:we )?er|er (?:zijn|liggen)|we hebben er) (?:\S+ )?nog(?: maar)?|nog maar|voorraad(?::| is| van)|laatste) #`,
    ],
  },
};
