// Which topic a request has, and whether that is clear enough to go on without asking.
import type { Intent } from "../../desk/buttons.ts";
import type { Desk } from "../../desk/desk.ts";
import { bodyOfLetter } from "../../lang/letters.ts";
import type { Topic } from "../../lang/requests.ts";
import { classifierOf } from "./learning/classifier.ts";
import { read } from "./reading/cues.ts";
import { requestsIn } from "./reading/requests.ts";
import { bonusOf } from "./rules.ts";
import { type Signal, signalsIn } from "./signals.ts";

/** Nothing further is read, which bounds the time that reading takes. */
export const MAX_READ_CHARS = 1_000;
/** A message whose best topic scores less is like none of the examples. */
const MIN_SCORE = 0.15;
/** A topic that leads by less is wrong about half of the time. */
const CLEAR_LEAD = 0.06;
const MAX_GUESSES = 3;
const MAX_GAP_OF_A_GUESS = 0.2;

export interface Understanding {
  topic: Topic;
  /** Empty if the topic is clear. Otherwise the likeliest topics, best first. */
  guesses: Topic[];
}

export async function understand(desk: Desk, text: string, signals: ReadonlySet<Signal>): Promise<Understanding> {
  const ranked = (await classifierOf(desk).scores(text, signals))
    .map(({ label, score }) => ({ topic: label, score: score + bonusOf(label, signals) }))
    .sort((a, b) => b.score - a.score);

  const [best, second] = ranked;
  if (!best || best.score < MIN_SCORE) return { topic: "other", guesses: [] };
  if (best.score - (second?.score ?? 0) >= CLEAR_LEAD) return { topic: best.topic, guesses: [] };
  const near = ranked.filter(({ score }) => best.score - score <= MAX_GAP_OF_A_GUESS);
  return { topic: best.topic, guesses: near.slice(0, MAX_GUESSES).map(({ topic }) => topic) };
}

/** The intent of a whole message, from its words alone: neither the catalogue nor the conversation is read. */
export async function intentOfText(message: string, languageCode: string, desk: Desk): Promise<Intent> {
  const { languages } = desk.shop;
  const text = bodyOfLetter(message, languages.all).slice(0, MAX_READ_CHARS);
  const requests = requestsIn(read(text, languages.get(languageCode), languages.all));
  const signals = new Set(requests.flatMap((request) => [...signalsIn(request)]));
  return intentOfTopic((await understand(desk, text, signals)).topic);
}

export function intentOfTopic(topic: Topic): Intent {
  if (topic === "complaint") return "person";
  return topic === "account" ? "other" : topic;
}
