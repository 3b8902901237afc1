// What the reply check needs to know of a language. Each string is the source of a pattern, written for `fold`ed
// text, and matches whole words.

export type Claim =
  | "refund"
  | "cancellation"
  | "exchange"
  | "return"
  | "discount"
  | "message"
  | "change"
  | "handoff"
  | "shipment"
  | "delivery"
  | "order";

/**
 * No action can be declared to do the last three: that the user was charged, that money has reached their account, and
 * that a parcel will go somewhere. That is true of any order, but not of an address that was asked for and never set.
 */
export type ClaimKind = Claim | "payment" | "arrival" | "forecast";

export interface Verbs {
  /** The forms that say that it has happened, such as past participles. */
  done: string;
  /** What `assertions` needs in order to say "I am doing it" or "I will do it". */
  doing?: string;
}

export interface ClaimWords {
  /** A claim is made by one of its own verbs, or by its noun with a verb of `completion`. */
  kinds: Record<Claim, Partial<Verbs & { noun: string }>>;
  completion: Verbs;
  /** The grammar: the ways in which a clause states that these verbs apply. A negation counts up to the match's end. */
  assertions(verbs: Verbs): string[];
  /** "I have", with any verb. An agent can do nothing without a tool, so that is a claim unless the verb is `harmless`. */
  deed: string;
  harmless: string;
  /** Claims that follow no grammar. One with no kind is about whatever was asked for. */
  idioms: [ClaimKind | undefined, string][];
  /** A member of staff. */
  staff: string;
  /** They end a clause, as a comma does. They alone keep their accents, since Italian has both "e" and "è". */
  conjunctions: string;
  /** "On order 12", which does not say that an order was placed. */
  orderAsAside: string;
  hedges: Hedges;
  tenses: Tenses;
  figures: FigureWords;
}

/** Words that keep a clause from being a claim. */
export interface Hedges {
  negation: string;
  /** "May", "would", "has to". */
  doubt: string;
  condition: string;
  /** "Gladly", which makes an offer of "I cancel it". */
  offer: string;
  /** At a clause's start, an imperative: "Say the word and I'll order it". */
  request: string;
  /** At a clause's start, a subject such as "refunds" or "every order". */
  generality: string;
  habit: string;
  sympathy: string;
  /** What makes a question of a clause, wherever the question mark is. */
  asking: string;
  /** "The order that you placed" takes that as known. */
  relative: string;
}

export interface Tenses {
  promise: string;
  past: string;
  /** "Now", "already", "I": this very case, as opposed to what always happens. */
  particular: string;
  /** "Earlier", "already": it may be about something older than this conversation. */
  earlier: string;
  /** "Just", "again": it cannot be. */
  anew: string;
  /** How far a request has got: "requested" or "booked", then "approved", then "completed". */
  unsettled: string;
  approved: string;
  finished: string;
}

export interface FigureWords {
  /** Words that are written together or side by side are added up, and one for 100 multiplies those before it. */
  numbers: [word: string, value: number][];
  /** The article that also means "one". */
  one: string;
  and: string;
  /** Between the ends of a range. */
  upTo: string;
  currencies: string;
  cents: string;
  /** Before a price that has no currency. */
  costs: string;
  isFree: string;
  discount: string;
  /** "More", "cheaper", "new total": the sentence may give a figure that was worked out from others. */
  comparing: string;
  /** "A kilo": the sentence may give a price for another weight. */
  perUnit: string;
  /** Just before an amount, such as "your" or "under": it is the user's budget, and no price. */
  withinBudget: string;
  budget: string;
  durations: Record<"hour" | "day" | "week" | "month" | "year", string>;
  /** "Ago", "since": the time that has passed, which no policy states. */
  elapsed: string;
  /** The words before a record's id, and those that may come in between. */
  record: string;
  number: string;
  stock: {
    inStock: string;
    /** Words for the same that are also said of other things, such as "available". */
    available: string;
    soldOut: string;
    /** Patterns in which `#` stands for how many are left. */
    counts: string[];
  };
}
