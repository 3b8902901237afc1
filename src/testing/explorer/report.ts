import type { Move } from "./moves.ts";
import type { Violation } from "./story.ts";
import type { ToolCoverage } from "./tally.ts";

export interface Report {
  /** The depth to which the search missed nothing. */
  depth: number;
  /** Distinct states, of the search and the walks together. */
  states: number;
  commits: number;
  /** One for each rule that was broken. */
  violations: Violation[];
  /** `inARow` is the most actions that took effect in one sequence. */
  search: { depthAsked: number; states: number; steps: number; inARow: number };
  walks: { count: number; length: number; seed: number; steps: number; inARow: number };
  tools: Record<string, ToolCoverage>;
  /** How often each kind of move was played. */
  moves: Partial<Record<Move["do"], number>>;
  /** The promises and invariants that were checked after each step. */
  rules: string[];
}

/** What was covered and what was found, for a terminal. */
export function formatReport(report: Report): string {
  const { depth, search, walks, violations, rules } = report;
  const cutShort = depth < search.depthAsked ? ` (stopped short of ${search.depthAsked})` : "";
  const coverage = [
    `Search  depth ${depth}${cutShort}: ${count(search.steps, "step")}, ${count(search.states, "distinct state")}, up to ${count(search.inARow, "action")} in a row`,
    `Walks   ${walks.count} from seed ${walks.seed}: ${count(walks.steps, "step")}, ${count(report.states - search.states, "more state")}, up to ${count(walks.inARow, "action")} in a row`,
  ];
  const result =
    violations.length > 0
      ? [
          ...byStory(violations).map(formatStory),
          `${violations.length} of ${rules.length} rules broken. No sequence was followed past a broken rule.`,
        ]
      : [`None of ${rules.length} rules was broken in these ${count(report.states, "state")}. Others were not tried.`];
  return [coverage.join("\n"), toolTable(report.tools), ...gapsIn(report.tools), ...result].join("\n\n");
}

function gapsIn(tools: Report["tools"]): string[] {
  const listing = (heading: string, isSo: (tool: ToolCoverage) => boolean) => {
    const names = Object.entries(tools).flatMap(([name, tool]) => (isSo(tool) ? name : []));
    return names.length > 0 ? `${heading}: ${names.join(", ")}` : [];
  };
  const gotThrough = ({ kind, commits, accepted }: ToolCoverage) => (kind === "action" ? commits : accepted) > 0;
  return [
    listing("Not played", ({ calls }) => calls === 0),
    listing("Never got through, so only their refusals were checked", (tool) => tool.calls > 0 && !gotThrough(tool)),
  ].flat();
}

export function formatViolations(violations: readonly Violation[]): string {
  return byStory(violations).map(formatStory).join("\n\n");
}

/** One story often breaks several rules. */
function byStory(violations: readonly Violation[]): Violation[][] {
  const stories = [...new Set(violations.map(({ story }) => story.join()))];
  return stories.map((text) => violations.filter(({ story }) => story.join() === text));
}

function formatStory(violations: Violation[]): string {
  const headings = violations.map(({ rule, problem }) => `✗ ${rule}: ${problem.replace(/\s*\n\s*/g, " ")}`);
  return [...headings, ...numbered(violations[0]?.story ?? [])].join("\n");
}

export function numbered(story: readonly string[]): string[] {
  return story.flatMap((step, index) =>
    step.split("\n").map((line, at) => (at === 0 ? `${String(index + 1).padStart(3)}. ${line}` : `       ${line}`)),
  );
}

function toolTable(tools: Report["tools"]): string {
  const rows = Object.entries(tools).map(([name, { kind, calls, refusals, sentToStaff, commits }]) => {
    const refused = Object.values(refusals).reduce((total, times) => total + times, 0);
    const effects = kind === "action" ? [sentToStaff, commits] : [];
    return [name, ...[calls, refused, Object.keys(refusals).length, ...effects].map(figure)];
  });
  const table = [["Tool", "Calls", "Refused", "Reasons", "To staff", "Commits"], ...rows];
  const width = Math.max(...table.map(([name = ""]) => name.length));
  return table
    .map(([name = "", ...cells]) => name.padEnd(width) + cells.map((it) => it.padStart(10)).join(""))
    .join("\n");
}

function figure(value: number): string {
  return value.toLocaleString("en");
}

function count(value: number, noun: string): string {
  return `${figure(value)} ${noun}${value === 1 ? "" : "s"}`;
}
