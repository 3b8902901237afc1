// An action that staff started, as a line of a list of conversations.
import { useDesk } from "../../lib/desk.ts";
import { money } from "../../lib/format.ts";
import type { Summary } from "../../lib/types.ts";
import { t, wordFor } from "../../words/index.ts";
import { Chip, type Tone } from "../layout.tsx";

type Run = NonNullable<Summary["action"]>;

const TONES: Partial<Record<Run["status"], Tone>> = {
  booked: "good",
  pending: "info",
  awaiting_approval: "warn",
  unfinished: "plain",
};

export function RunLine({ run, staff }: { run: Run; staff: string | null }) {
  const { currency } = useDesk().overview;
  const facts = [
    t.orders.names[run.tool],
    run.amount && money(run.amount, run.currency ?? currency),
    t.tasks.order(run.order_id),
    run.reason && wordFor(t.rules, run.reason),
    staff && t.common.by(staff),
  ];
  return <p>{facts.filter(Boolean).join(" · ")}</p>;
}

export function RunStanding({ run: { status } }: { run: Run }) {
  return <Chip tone={TONES[status] ?? "bad"}>{t.orders.runs[status]}</Chip>;
}
