// How customers ask for things, as guided mode and the search for products read it.
import { phraseList } from "./lists.ts";

/** What a message can be about. `complaint` and `account` are reported as the intents `person` and `other`. */
export type Topic =
  | "track"
  | "cancel"
  | "refund"
  | "refund_status"
  | "return"
  | "change"
  | "address"
  | "problem"
  | "order"
  | "product"
  | "question"
  | "person"
  | "complaint"
  | "account"
  | "other";

/**
 * Words and phrases, by what they signal. Case, accents and one typo in a long word are ignored. `*` stands for the
 * rest of a word, and `_` for up to four words. A phrase hides the shorter ones within it, so "cancellation fee"
 * under `policy` does not count as `cancel`.
 */
export interface Cues<List = readonly string[]> {
  cancel: List;
  /** A reason to cancel, which does not yet ask for it: "by mistake". */
  regret: List;
  refund: List;
  /** Asks for a refund when it stands with an amount: "10 € back". */
  back: List;
  /** Sending goods back, or exchanging them. */
  return: List;
  change: List;
  add: List;
  remove: List;
  /** Removes a product from a basket, and says nothing elsewhere. */
  without: List;
  address: List;
  /** Something is wrong with the goods. The next four say what, and each of them counts as `damage` too. */
  damage: List;
  broken: List;
  wrongItem: List;
  missing: List;
  lost: List;
  track: List;
  /** Something is due and has not come: "still", "any news". */
  waiting: List;
  /** An order that exists, or its parcel. */
  purchase: List;
  bought: List;
  received: List;
  money: List;
  buy: List;
  want: List;
  /** Asking what a thing costs, or whether the shop sells it. */
  price: List;
  /** Asking what a thing is like, or for advice. */
  product: List;
  stock: List;
  browse: List;
  policy: List;
  shipping: List;
  person: List;
  talk: List;
  complaint: List;
  /** What only staff can see to: accounts, invoices, failed payments. */
  account: List;
  signIn: List;
  bot: List;
  whoAreYou: List;
  greeting: List;
  thanks: List;

  /** The legal right of withdrawal. This group tells remedies apart once the topic is known, and hides no other cue. */
  withdraw: List;
  /** Asks for another size or colour. */
  exchange: List;
  /** Says that the size or colour does not suit: "too small". */
  misfit: List;
  /** Asks for the same goods again. */
  replacement: List;
  invoice: List;
  discount: List;
  /** With `discount`, says that a code was not used. */
  forgot: List;
  because: List;
  /** Stands with the goods that a request is not about. */
  keep: List;
  /** Answers "how many?" with all that there are. */
  both: List;

  not: List;
  /** Starts a question, with or without a question mark. */
  opener: List;
  /** Makes a question of its clause wherever it stands: "I wonder", "I cannot". */
  doubt: List;
  if: List;
  /** Speaks of something that has been done or asked for: "refunded", "already", "my refund". */
  past: List;

  /** "Make it 4", "rather". */
  instead: List;
  /** Comes before the thing that is replaced: "tea instead of coffee". */
  insteadOf: List;
  /** Comes before the old thing, which `with` then parts from the new: "replace coffee with tea". */
  replace: List;
  with: List;
  only: List;
  partly: List;
  all: List;
  /** Takes something out of "everything". */
  except: List;
  and: List;
  but: List;
  /** "A" or "an", which may stand for 1. */
  article: List;
  /** Stops to think, or takes back what was just said: "hold on", "oops". */
  pause: List;
  /** No part of a product's name, beyond the language's stop words: "please", "bags". */
  filler: List;

  /** Follows a number that is neither a count nor an amount: "kg", "days". */
  unit: List;
  currency: List;
  cents: List;
  month: List;
  /** Comes before a year, or a date such as 12.03: "since". */
  date: List;
  /** Comes before an order's number, beside the words in `purchase`. */
  number: List;
  /** Comes before a number that is no order's: "phone", "postcode". */
  otherNumber: List;
}

export type Cue = keyof Cues;

export interface Requests {
  cues: Cues;
  /** Such as `{ two: 2, dozen: 12 }`. */
  numbers: Readonly<Record<string, number>>;
  /** The endings of a singular and of its plural, without accents, such as `y/ies` and `/s`. */
  plurals: readonly string[];
  /** Single words that pick from a list. */
  positions: {
    /** For the first place, the second and so on. A slash parts two words for the same place: `first/1st`. */
    nth: readonly string[];
    last: readonly string[];
    /** For the most recent order. */
    latest: readonly string[];
    /** Points away from the place that is named: "the one before last". */
    relative: readonly string[];
  };
  /** Common words that no other list has. They are never taken for a misspelt product, as "hold" might be for "gold". */
  everyday: readonly string[];
  /** Whole messages, from which guided mode learns the topics. They serve customers in every language. */
  examples: Readonly<Partial<Record<Topic, readonly string[]>>>;
}

/** Each list is given as running text, with commas. */
export function cuesFrom(lists: Cues<string>): Cues {
  const cues: Partial<Cues> = {};
  for (const cue of Object.keys(lists) as Cue[]) cues[cue] = phraseList(lists[cue]);
  // The loop has filled in every key.
  return cues as Cues;
}

/** The words for 1 to 20, then those for 30 to 100 in tens. A slash parts two words for the same number. */
export function numbersFrom(text: string): Record<string, number> {
  const numberAt = (index: number) => (index < 20 ? index + 1 : (index - 17) * 10);
  return Object.fromEntries(
    phraseList(text).flatMap((words, index) => words.split("/").map((word) => [word, numberAt(index)])),
  );
}

/** The sentences are separated by `|`. */
export function sentences(text: string): string[] {
  return text.split("|").map((sentence) => sentence.trim().replace(/\s+/g, " "));
}
