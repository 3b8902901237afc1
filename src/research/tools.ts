import { z } from "zod";
import { defineRead } from "../runtime/index.ts";
import type { Searches } from "./searches.ts";
import type { Judge } from "./sentiment/judge.ts";
import { scoreText } from "./sentiment/score.ts";
import { rounded, summarize } from "./summary.ts";

/** Longer than the judge takes to give up, so that the lexicon still has its turn. */
const STEP_MS = 60_000;

export type Sentiment = { score: number; by: "model" | "lexicon" };

export function searchTool(searches: Searches) {
  return defineRead({
    name: "search",
    description: "Search one source, and count its hits.",
    input: z.object({ source: z.int(), query: z.string(), limit: z.int() }),
    guests: true,
    timeoutMs: STEP_MS,
    run: ({ source, query, limit }, { signal }) => searches.search(source, query, limit, signal),
  });
}

export function pickTool(searches: Searches) {
  return defineRead({
    name: "pick_hits",
    description: "The best of the hits that were found.",
    input: z.object({ limit: z.int() }),
    guests: true,
    run: ({ limit }) => searches.best(limit),
  });
}

export function sentimentTool(judge: Judge | undefined) {
  return defineRead({
    name: "score_sentiment",
    description: "Score a text from -1 to 1.",
    input: z.object({ topic: z.string(), text: z.string(), source: z.string() }),
    guests: true,
    timeoutMs: STEP_MS,
    async run({ topic, text, source }, { signal }): Promise<Sentiment & { source: string }> {
      const judged = await judge?.(topic, text, signal);
      return { source, score: rounded(judged ?? scoreText(text)), by: judged === undefined ? "lexicon" : "model" };
    },
  });
}

export const aggregate = defineRead({
  name: "aggregate",
  description: "Sum scores up, in all and by source.",
  input: z.object({ scored: z.array(z.object({ source: z.string(), score: z.number(), by: z.string() })).min(1) }),
  guests: true,
  run: ({ scored }) => summarize(scored),
});
