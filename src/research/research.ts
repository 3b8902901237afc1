// The research agent, as one plan: search every source at once, pick the best hits, score them at once, and aggregate.
// A model only ever gives a number for a text, so all that the report quotes comes from a source.
import { createRuntime, defineAgent, definePlan, GuichetError, type Progress } from "../runtime/index.ts";
import { describe, Searches } from "./searches.ts";
import { createJudge, type JudgeOptions } from "./sentiment/judge.ts";
import { type Tone, toneOf } from "./sentiment/score.ts";
import type { Hit, Source } from "./sources/source.ts";
import type { Summary } from "./summary.ts";
import { aggregate, pickTool, type Sentiment, searchTool, sentimentTool } from "./tools.ts";

const MAX_QUERY_CHARS = 500;
const MAX_HITS = 100;
const MAX_SOURCES = 100;
const RUN_MS = 15 * 60_000;

interface ResearchOptions extends JudgeOptions {
  sources: readonly Source[];
  /** Hits to score, in all. */
  limit?: number;
  onProgress?(progress: Progress): void;
}

export type Report = {
  query: string;
  /** `failed`: no source could be searched. */
  status: "found" | "nothing_found" | "failed";
  /** Null with no hits: no evidence is not a neutral opinion. */
  summary: Summary | null;
  hits: (Hit & Sentiment & { tone: Tone })[];
  warnings: string[];
};

/** Finds what the sources say of `query`, and sums up its tone. With no `model`, a lexicon gives the scores. */
export async function research(query: string, options: ResearchOptions): Promise<Report> {
  const { sources, limit = 20, model, clock, onProgress } = options;
  checkRequest(query, sources, limit);
  const searches = new Searches(sources);
  const [search, pick, score] = [
    searchTool(searches),
    pickTool(searches),
    sentimentTool(model && createJudge(options)),
  ];
  const plan = definePlan((step) => {
    const counts = step.each(searches.positions, (source) => step("search", search, { source, query, limit }), {
      skipFailed: true,
    });
    const hits = step("pick", pick, { limit }, { after: ["search"] });
    const scored = step.each(hits, ({ text, source }) => step("score", score, { topic: query, text, source }));
    return { counts, hits, scored, summary: step("summary", aggregate, { scored }, { when: scored }) };
  });

  const agent = defineAgent({ name: "researcher", instructions: "", tools: [search, pick, score, aggregate] });
  const errors: unknown[] = [];
  const runtime = createRuntime({
    agents: [agent],
    clock,
    limits: { turnMs: RUN_MS },
    onError: (error) => errors.push(error),
  });
  const { output } = await runtime.coordinate({ onProgress }, (run) => run.plan(agent, plan));
  const { counts = [], hits, scored = [], summary } = output;
  const warnings = searches.warnings();
  if (hits?.length === 0)
    return { query, status: counts.length > 0 ? "nothing_found" : "failed", summary: null, hits: [], warnings };
  if (!hits || !summary) throw new Error(`the hits could not be scored: ${describe(errors.at(-1))}`);

  const rated = hits.flatMap((hit, index) => {
    const sentiment = scored[index];
    return sentiment ? { ...hit, ...sentiment, tone: toneOf(sentiment.score) } : [];
  });
  const unjudged = model ? rated.filter(({ by }) => by === "lexicon").length : 0;
  if (unjudged > 0) warnings.push(`the model gave no score for ${unjudged} hit(s), so the lexicon did`);
  return { query, status: "found", summary, hits: rated, warnings };
}

function checkRequest(query: string, sources: readonly Source[], limit: number): void {
  if (query.trim() === "" || query.length > MAX_QUERY_CHARS)
    throw new GuichetError("bad_input", `the query must have 1 to ${MAX_QUERY_CHARS} characters`);
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_HITS)
    throw new GuichetError("bad_input", `the limit must be a whole number from 1 to ${MAX_HITS}`);
  if (sources.length === 0 || sources.length > MAX_SOURCES)
    throw new GuichetError("bad_input", `there must be 1 to ${MAX_SOURCES} sources to search`);
}
