// Which topic a request has, by its words and by its meaning together.
import type { Desk } from "../../desk/desk.ts";
import type { Topic } from "../../lang/requests.ts";
import { cached } from "../../lang/words.ts";
import { NONSENSE } from "../../shop/similar.ts";
import { type Signal, TOPICS, weightOf } from "./rules.ts";

/** A topic is as close as the mean of this many of its examples, the nearest. */
const NEIGHBOURS = 3;
/** What a closeness of 1 is worth, on the scale of the rules' weights. */
const WEIGHT_OF_MEANING = 6;
/** Unrelated messages to a shop are often this close, so only what lies above it counts. */
const MIN_CLOSENESS = 0.35;
/** A topic that leads by less leaves a doubt. Meaning is less exact than words, so it needs a clearer lead. */
const CLEAR_LEAD = { words: 0.05, meaning: 0.4 };
const MAX_GUESSES = 3;
const MAX_GAP_OF_A_GUESS = 1.5;

export interface Understanding {
  topic: Topic;
  /** Empty if the topic is clear. Otherwise the likeliest topics, best first. */
  guesses: Topic[];
}

/** Every language's examples serve every conversation, since the model compares across languages. */
export const examplesOf = cached(({ shop }: Desk) => {
  // An added language may have the English examples, which must count once.
  const all = shop.languages.all.flatMap(({ requests }) =>
    TOPICS.flatMap((topic) => (requests.examples[topic] ?? []).map((text) => ({ topic, text }))),
  );
  const examples = [...new Map(all.map((example) => [example.text, example])).values()];
  const texts = [...examples.map(({ text }) => text), ...NONSENSE];
  return { topics: examples.map(({ topic }) => topic), index: shop.meaning.index(texts) };
});

export async function understand(desk: Desk, text: string, signals: ReadonlySet<Signal>): Promise<Understanding> {
  const { topics, index } = examplesOf(desk);
  const toExamples = await index.closeness(text);
  /** The texts past the examples have no topic: they are nonsense. */
  function closenessTo(topic: Topic | undefined): number {
    const ofTopic = [...(toExamples ?? [])].filter((_, at) => topics[at] === topic);
    const nearest = ofTopic.sort((a, b) => b - a).slice(0, NEIGHBOURS);
    return nearest.reduce((sum, value) => sum + value, 0) / NEIGHBOURS;
  }
  // A message full of typos is as close to nonsense as to anything. Up to that level, closeness says nothing.
  const floor = Math.max(MIN_CLOSENESS, closenessTo(undefined));
  const ranked = TOPICS.map((topic) => ({
    topic,
    score: weightOf(topic, signals) + WEIGHT_OF_MEANING * Math.max(0, closenessTo(topic) - floor),
  }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);

  const [best, second] = ranked;
  if (!best) return { topic: "other", guesses: [] };
  const lead = best.score - (second?.score ?? 0);
  if (lead >= (toExamples ? CLEAR_LEAD.meaning : CLEAR_LEAD.words)) return { topic: best.topic, guesses: [] };
  const near = ranked.filter(({ score }) => best.score - score <= MAX_GAP_OF_A_GUESS);
  return { topic: best.topic, guesses: near.slice(0, MAX_GUESSES).map(({ topic }) => topic) };
}
