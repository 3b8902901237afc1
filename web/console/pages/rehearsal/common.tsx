// What the list of rehearsals and a rehearsal's own page both show.

import { useEffect } from "preact/hooks";
import type { Schemas } from "../../../api-types.ts";
import { isProblem } from "../../lib/api.ts";
import { explainWith } from "../../lib/explain.ts";
import { compact, dollars } from "../../lib/format.ts";
import { changed } from "../../lib/live.ts";
import { Chip, type Tone } from "../../parts/layout.tsx";
import { t } from "../../words/index.ts";

export type Summary = Schemas["RehearsalSummary"];
export type Rehearsal = Schemas["Rehearsal"];
export type Ticket = Schemas["RehearsalTicket"];
export type Outcome = keyof Summary["outcomes"];

const PROGRESS_MS = 1500;

export const OUTCOMES: Outcome[] = ["answered", "proposed", "needs_approval", "handed_off", "unanswered"];

const OUTCOME_TONES: Record<Outcome, Tone> = {
  answered: "good",
  proposed: "info",
  needs_approval: "warn",
  handed_off: "plain",
  unanswered: "bad",
};
const STATUS_TONES: Record<Summary["status"], Tone> = {
  ready: "plain",
  running: "info",
  stopped: "warn",
  done: "good",
};

export function OutcomeChip({ outcome }: { outcome: Outcome }) {
  return <Chip tone={OUTCOME_TONES[outcome]}>{t.rehearsal.outcomes[outcome]}</Chip>;
}

export function StatusChip({ status }: { status: Summary["status"] }) {
  return <Chip tone={STATUS_TONES[status]}>{t.rehearsal.statuses[status]}</Chip>;
}

export function titleOf({ source, file_name: name }: Summary): string {
  return name || t.rehearsal.sources[source];
}

export function costText({ usd, tokens }: Summary["cost"], share = 1): string {
  return usd === null ? t.rehearsal.tokens(compact(tokens * share)) : dollars(usd * share);
}

export function explainRefusal(error: unknown): string {
  const { rowFaults, refusals } = t.rehearsal;
  // The row is the only number in the server's sentence.
  const rowIn = ({ message }: Error) => /\d+/.exec(message)?.[0] ?? "";
  for (const [code, sentence] of Object.entries(rowFaults)) if (isProblem(error, code)) return sentence(rowIn(error));
  return explainWith(refusals)(error);
}

/** A rehearsal writes to no journal, so the server's feed of changes says nothing of its progress. */
export function useProgress(isRunning: boolean): void {
  useEffect(() => {
    const timer = isRunning ? setInterval(() => document.hidden || changed(), PROGRESS_MS) : undefined;
    return () => clearInterval(timer);
  }, [isRunning]);
}
