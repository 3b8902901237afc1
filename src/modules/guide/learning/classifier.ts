// Scores the topics of a message by how similar it is to the languages' examples: in spelling, in cues and, if there
// is a model, in meaning. It is trained as the server starts, so it suits any model and any added language.
import type { Meaning, MeaningIndex } from "../../../base/meaning.ts";
import { mapInSteps } from "../../../base/steps.ts";
import type { Desk } from "../../../desk/desk.ts";
import type { Language } from "../../../lang/language.ts";
import { SHIPPED_LANGUAGES } from "../../../lang/languages.ts";
import type { Topic } from "../../../lang/requests.ts";
import { cached } from "../../../lang/words.ts";
import { read } from "../reading/cues.ts";
import { requestsIn } from "../reading/requests.ts";
import { type Signal, signalsIn } from "../signals.ts";
import { FeatureIndex, ngramsOf, pairsOf } from "./features.ts";
import { type Classifier, type Scores, train } from "./ridge.ts";

/** Further examples are left out, because training takes time in the cube of their number. */
const MAX_EXAMPLES = 2_000;
/** What each kind of similarity counts for. Cues count least, because a list of words misleads most easily. */
const WEIGHTS = { meaning: 1.5, spelling: 1, cues: 0.3 };
/** Similarity falls off exponentially with distance in meaning, so that the nearest examples count most. */
const MEANING_DECAY = 1.6;
/** How long a message waits for the examples to be embedded, on a server that has just started. Then words decide. */
const PATIENCE_MS = 2_000;

type Example = { topic: Topic; text: string; language: Language };

/** A desk and its copies have one `meaning`, and so one classifier. */
const classifiers = new WeakMap<Meaning, TopicClassifier>();

export function classifierOf({ shop: { languages, meaning } }: Desk): TopicClassifier {
  const known = classifiers.get(meaning);
  if (known) return known;
  // Desks that add no language share what has been learnt from words.
  const isShipped = languages.all.every((language) => SHIPPED_LANGUAGES.includes(language));
  const classifier = new TopicClassifier(isShipped ? SHIPPED_LANGUAGES : languages.all, meaning);
  classifiers.set(meaning, classifier);
  return classifier;
}

class TopicClassifier {
  readonly #languages: readonly Language[];
  readonly #meaning: Meaning;
  readonly #index: MeaningIndex;
  #withMeaning: Promise<Classifier<Topic>> | undefined;

  constructor(languages: readonly Language[], meaning: Meaning) {
    this.#languages = languages;
    this.#meaning = meaning;
    this.#index = meaning.index(examplesOf(languages).map(({ text }) => text));
  }

  /** Trains ahead of the first message, and says whether meaning is learnt yet. */
  async prepare(): Promise<boolean> {
    const [, withMeaning] = await Promise.all([learntFromWords(this.#languages), this.#learntWithMeaning()]);
    return withMeaning !== undefined;
  }

  async scores(text: string, signals: ReadonlySet<Signal>): Promise<Scores<Topic>> {
    const [words, withMeaning] = await Promise.all([
      learntFromWords(this.#languages),
      this.#learntWithMeaning(PATIENCE_MS),
    ]);
    const byWords = words.similaritiesOf(text, signals);
    const closeness = withMeaning && (await this.#index.closeness(text));
    return withMeaning && closeness ? withMeaning(plusMeaning(byWords, closeness)) : words.classify(byWords);
  }

  /** Undefined as long as the examples have no vectors. */
  async #learntWithMeaning(patienceMs?: number): Promise<Classifier<Topic> | undefined> {
    const vectors = await this.#index.vectors(patienceMs);
    if (vectors) this.#withMeaning ??= this.#trainWithMeaning(vectors);
    return this.#withMeaning;
  }

  async #trainWithMeaning(vectors: readonly Float32Array[]): Promise<Classifier<Topic>> {
    const { examples, similaritiesOf } = await learntFromWords(this.#languages);
    return train(examples, ({ text, signals }, at) => {
      const own = vectors[at] ?? new Float32Array();
      const closeness = vectors.slice(0, at + 1).map((other) => this.#meaning.closeness(own, other));
      return plusMeaning(similaritiesOf(text, signals), closeness);
    });
  }
}

function plusMeaning(byWords: Float64Array, closeness: ArrayLike<number>): Float64Array {
  return Float64Array.from(
    closeness,
    (close, at) => (byWords[at] ?? 0) + WEIGHTS.meaning * Math.exp(MEANING_DECAY * (close - 1)),
  );
}

/** Every language's examples serve every conversation, since cues and meaning compare across languages. */
const examplesOf = cached((languages: readonly Language[]): Example[] => {
  const byText = new Map<string, Example>();
  for (const language of languages) {
    const { examples } = language.requests;
    for (const topic of Object.keys(examples) as Topic[]) {
      // An added language may have the English examples, which must count once and be read as English.
      for (const text of examples[topic] ?? []) if (!byText.has(text)) byText.set(text, { topic, text, language });
    }
  }
  return [...byText.values()].slice(0, MAX_EXAMPLES);
});

const learntFromWords = cached(async (languages: readonly Language[]) => {
  const spelling = new FeatureIndex({ favoursRare: true });
  const cues = new FeatureIndex({ favoursRare: false });
  const examples = await mapInSteps(examplesOf(languages), ({ topic, text, language }) => {
    const signals = new Set(requestsIn(read(text, language, [])).flatMap((request) => [...signalsIn(request)]));
    spelling.add(ngramsOf(text));
    cues.add(pairsOf(signals));
    return { label: topic, text, signals };
  });
  function similaritiesOf(text: string, signals: ReadonlySet<Signal>): Float64Array {
    const byCues = cues.similarities(pairsOf(signals));
    const bySpelling = spelling.similarities(ngramsOf(text));
    return bySpelling.map((similarity, at) => WEIGHTS.spelling * similarity + WEIGHTS.cues * (byCues[at] ?? 0));
  }
  const classify = await train(examples, ({ text, signals }) => similaritiesOf(text, signals));
  return { examples, similaritiesOf, classify };
});
