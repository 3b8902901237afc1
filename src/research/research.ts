// The research agent, as two plans: search every source at once; then score every hit at once, and aggregate.
// A model only ever gives a number for a text, so all that the report quotes comes from a source.
import {
  createRuntime,
  defineAgent,
  definePlan,
  GuichetError,
  type PlanReport,
  type Progress,
} from "../runtime/index.ts";
import { createJudge, type JudgeOptions } from "./sentiment/judge.ts";
import { type Tone, toneOf } from "./sentiment/score.ts";
import type { Found, Hit, Source } from "./sources/source.ts";
import type { Summary } from "./summary.ts";
import { aggregate, type Sentiment, searchTool, sentimentTool } from "./tools.ts";

const MAX_QUERY_CHARS = 500;
const MAX_HITS = 100;
const MAX_WARNINGS = 20;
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

export async function research(query: string, options: ResearchOptions): Promise<Report> {
  const { sources, limit = 20, model, clock, onProgress } = options;
  checkRequest(query, sources, limit);
  const searches = sources.map((source, index) => ({ source, tool: searchTool(`search_${index}`, source) }));
  const score = sentimentTool(model && createJudge(options));
  const agent = defineAgent({
    name: "researcher",
    instructions: "Search, score and aggregate.",
    tools: [...searches.map(({ tool }) => tool), score, aggregate],
  });
  // The runtime hides the cause of a tool's failure from models and customers. It is collected here for the report.
  const causes = new Map<string, unknown>();
  const runtime = createRuntime({
    agents: [agent],
    clock,
    limits: { turnMs: RUN_MS },
    onError: (error, { source }) => causes.set(source, error),
  });

  return runtime.coordinate({ onProgress }, async (run): Promise<Report> => {
    const searching = definePlan((step) => {
      for (const { tool } of searches) step(tool.name, tool, { query, limit });
    });
    const searched = await run.plan(agent, searching);
    const found = searches.map(({ tool }) => outputOf<Found>(searched, tool.name));
    const warnings = searches.flatMap(({ source, tool }, index) => {
      const lines = found[index]?.warnings ?? [
        `it could not be searched: ${describe(causes.get(`tool ${tool.name}`))}`,
      ];
      return lines.slice(0, MAX_WARNINGS).map((line) => `${source.name}: ${line}`);
    });
    const hits = inTurns(found.map((it) => it?.hits ?? [])).slice(0, limit);
    if (hits.length === 0)
      return { query, status: found.some(Boolean) ? "nothing_found" : "failed", summary: null, hits: [], warnings };

    const scoring = definePlan((step) => {
      const scored = hits.map(({ source, text }, index) => ({
        source,
        score: step(`score_${index}`, score, { topic: query, text }).score,
      }));
      step("summary", aggregate, { scored });
    });
    const report = await run.plan(agent, scoring);
    const summary = outputOf<Summary>(report, "summary");
    if (!summary) throw new Error(`the hits could not be scored: ${describe([...causes.values()].at(-1))}`);

    const rated = hits.flatMap((hit, index) => {
      const sentiment = outputOf<Sentiment>(report, `score_${index}`);
      return sentiment ? { ...hit, ...sentiment, tone: toneOf(sentiment.score) } : [];
    });
    const unjudged = model ? rated.filter(({ by }) => by === "lexicon").length : 0;
    if (unjudged > 0) warnings.push(`the model gave no score for ${unjudged} hit(s), so the lexicon did`);
    return { query, status: "found", summary, hits: rated, warnings };
  });
}

function checkRequest(query: string, sources: readonly Source[], limit: number): void {
  if (query.trim() === "" || query.length > MAX_QUERY_CHARS)
    throw new GuichetError("bad_input", `the query must have 1 to ${MAX_QUERY_CHARS} characters`);
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_HITS)
    throw new GuichetError("bad_input", `the limit must be a whole number from 1 to ${MAX_HITS}`);
  if (sources.length === 0)
    throw new GuichetError("bad_input", "there is no source to search: give --folder DIR or --searxng URL");
}

function outputOf<Output>({ steps }: PlanReport, id: string): Output | undefined {
  const step = steps[id];
  // It was an `Output` when the step's tool returned it.
  return step?.status === "completed" ? (step.output as Output) : undefined;
}

/** Each source's best, then each one's second best, and so on. */
function inTurns(lists: Hit[][]): Hit[] {
  const ranked = lists.flatMap((hits) => hits.map((hit, rank) => ({ hit, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ hit }) => hit);
}

function describe(error: unknown): string {
  if (!(error instanceof Error)) return "it ran out of time";
  // All that `fetch` itself says is that it failed.
  return error instanceof TypeError && error.cause instanceof Error ? error.cause.message : error.message;
}
