import { modelSetting } from "../../app/env.ts";
import { folder, type Report, research, searxng } from "../../research/index.ts";
import { GuichetError } from "../../runtime/index.ts";
import { columns, print, printJson, remark } from "../output.ts";
import { setting } from "../settings.ts";

const QUOTED_CHARS = 200;

interface Options {
  folder?: string;
  searxng?: string;
  limit?: string;
  /** False with `--no-model`. */
  model: boolean;
  json?: boolean;
}

export async function run(query: string, options: Options): Promise<void> {
  // Someone who names a folder alone does not expect their query to leave the machine.
  const server = options.searxng ?? (options.folder === undefined ? setting("GUICHET_SEARXNG_URL") : undefined);
  if (options.folder === undefined && server === undefined)
    throw new GuichetError("bad_input", "there is no source to search: give --folder DIR or --searxng URL");
  const failures = new Set<string>();
  const report = await research(query, {
    sources: [
      ...(options.folder === undefined ? [] : [folder(options.folder)]),
      ...(server === undefined ? [] : [searxng(server)]),
    ],
    limit: options.limit === undefined ? undefined : Number(options.limit),
    ...(options.model && {
      model: modelSetting(setting, "GUICHET_MODEL"),
      fallback: modelSetting(setting, "GUICHET_FALLBACK_MODEL"),
    }),
    onError: (error) => failures.add(error instanceof Error ? error.message : JSON.stringify(error)),
  });

  if (options.json) printJson(report);
  else print(...linesOf(report));
  for (const line of [...report.warnings, ...failures]) remark(`guichet: ${line}`);
  if (report.status === "failed") process.exitCode = 1;
}

function linesOf({ query, status, summary, hits }: Report): string[] {
  if (!summary) return [status === "failed" ? "No source could be searched." : `Nothing was found for "${query}".`];
  const { positive, neutral, negative } = summary.counts;
  return [
    `Tone: ${summary.tone} (${signed(summary.score)}). ${positive} positive, ${neutral} neutral, ${negative} negative.`,
    "",
    ...columns([
      ["Source", "Hits", "Tone", "Score"],
      ...summary.sources.map(({ source, hits, tone, score }) => [source, String(hits), tone, signed(score)]),
    ]),
    ...hits.flatMap(({ score, location, text }) => [
      "",
      `${signed(score)}  ${location}`,
      `       ${text.length > QUOTED_CHARS ? `${text.slice(0, QUOTED_CHARS)}…` : text}`,
    ]),
  ];
}

function signed(score: number): string {
  return `${score < 0 ? "" : "+"}${score.toFixed(2)}`;
}
