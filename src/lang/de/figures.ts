import type { FigureWords } from "../claims.ts";
import { anyOf, numbered } from "../lists.ts";

export const figures: FigureWords = {
  numbers: [
    ...numbered(
      `null eins/ein zwei/zweite/zweiten drei vier funf sechs sieben acht neun zehn elf zwolf/dutzend dreizehn vierzehn funfzehn sechzehn
      siebzehn achtzehn neunzehn`,
      0,
    ),
    ...numbered("zwanzig dreissig vierzig funfzig sechzig siebzig achtzig neunzig hundert", 20, 10),
  ],
  one: "eine[mnrs]?",
  and: "und",
  upTo: anyOf`bis, oder, und`,
  currencies: anyOf`franken, pfund`,
  cents: "cent",
  costs: anyOf`kostet, kosten, betragt`,
  isFree: "(?:ist|sind) (?:jetzt |fur sie )?(?:kostenlos|gratis|umsonst)",
  discount: anyOf`\w*rabatt\w*, nachlass, gutschein\w*`,
  comparing: anyOf`mehr, weniger, teurer, gunstiger, billiger, \w*unterschied, \w*differenz, aufpreis, spar\w+, ubrig, bleib\w+, blieben, fehl\w+, dr?a?r?uber, uber, unter,
    \w*rest\w*, insgesamt, \w*summe, gesamt\w*, statt, zusatzlich, uberschr\w+, ubersteig\w+, zu viel, luft`,
  perUnit: anyOf`kilo\w*, (?:pro|je|/) ?(?:kg|liter), 100 ?g, \w*gerechnet, gewicht`,
  withinBudget: anyOf`(?:ihre|deine)[mnr]?, mit, unter, uber, als, bis(?: zu)?, ^fur, ^die`,
  budget: anyOf`\w*budget\w*, limit, \w*rahmen, genannten, gewunschten, reichen`,
  durations: {
    hour: "stunden?|stundig\\w*",
    day: "(?:werk|arbeits|kalender)?tag(?:e|en|es|ig\\w*)?",
    week: "wochen?|wochig\\w*",
    month: "monat\\w*",
    year: "jahr\\w*",
  },
  elapsed: anyOf`vor \S+ (?:tagen|wochen|monaten), seit, her, schonen, guten`,
  record: anyOf`bestellung, \w+nummer, auftrag, vorgang, rechnung, referenz`,
  number: anyOf`nummer, nr, lautet, ist`,
  stock: {
    inStock: anyOf`auf lager, am lager, vorratig, lieferbar`,
    available: anyOf`verfugbar, erhaltlich, haben wir (?:\w+ ){0,2}da, (?:ist|sind) (?:noch|wieder|genug) da`,
    soldOut: anyOf`ausverkauft, vergriffen, ausgegangen, (?:ist|sind) (?:leider )?aus$`,
    counts: [
      String.raw`# (?:\S+ ){0,4}?(?:auf lager|am lager|vorratig|verfugbar|da|ubrig|lieferbar)`,
      String.raw`(?:(?:haben|gibt|sind)(?: \S+){0,3} noch|nur noch|bestand(?::| von| liegt bei| betragt)|letzten) #`,
    ],
  },
};
