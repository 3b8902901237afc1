// The few messages that code answers in the model's place, as each language words them.

/**
 * Each is the source of a pattern, over folded words with one space between them and no punctuation: "Where's order
 * #1042?" is `where s order #`. A message is plain only if such phrases make up all of it, so a missing phrase costs
 * a model call, while one too many gives a wrong answer. None may hold a negation, a complaint or a word for "yes".
 */
export interface PlainPhrases {
  /** Asks where an order is, whether it has left, or for its tracking. */
  whereabouts: string;
  /** Asks when an order will come. */
  arrival: string;
  /** Asks how far a refund has got. It must not be a way to ask for one. */
  refund: string;
  greeting: string;
  /** Goodbyes too. */
  thanks: string;
  /** Adds nothing to a question: "could you tell me", or a mail's subject such as "order #". */
  filler: string;
}
