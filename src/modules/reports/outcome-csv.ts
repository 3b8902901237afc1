// The downloads of outcomes. Times are in seconds, which suit a spreadsheet better than milliseconds.
import { mapInSteps } from "../../base/steps.ts";
import { priceStoredUsage } from "../../desk/cost/conversation.ts";
import type { Desk } from "../../desk/desk.ts";
import { daysOf, type Period } from "../../desk/period.ts";
import { csvResponse } from "../../server/csv.ts";
import { MEASURED } from "./figures.ts";
import { factsByDay, type outcomesOf } from "./outcomes.ts";

const seconds = (ms: number | null) => (ms === null ? null : ms / 1000);

export function groupsCsv({ all, days, intents, channels }: Awaited<ReturnType<typeof outcomesOf>>): Response {
  const kinds = { all: [{ name: "", ...all }], day: days, intent: intents, channel: channels };
  return csvResponse(
    "outcomes.csv",
    {
      group: (it) => it.kind,
      name: (it) => it.name,
      conversations: (it) => it.conversations,
      resolved_by_assistant: (it) => it.outcomes.by_assistant,
      resolved_with_staff: (it) => it.outcomes.with_staff,
      still_open: (it) => it.outcomes.open,
      ended_rated_bad: (it) => it.outcomes.rated_bad,
      no_outcome_known: (it) => it.outcomes.unknown,
      good_ratings: (it) => it.ratings.good,
      bad_ratings: (it) => it.ratings.bad,
      handoffs_answered: (it) => it.handoffs.answered,
      handoffs_waiting: (it) => it.handoffs.waiting,
      handoffs_unanswered: (it) => it.handoffs.unanswered,
      assistant_response_median_s: (it) => seconds(it.first_response.assistant.median_ms),
      assistant_response_p90_s: (it) => seconds(it.first_response.assistant.p90_ms),
      staff_response_median_s: (it) => seconds(it.first_response.staff.median_ms),
      staff_response_p90_s: (it) => seconds(it.first_response.staff.p90_ms),
      resolution_by_assistant_median_s: (it) => seconds(it.resolution.by_assistant.median_ms),
      resolution_by_assistant_p90_s: (it) => seconds(it.resolution.by_assistant.p90_ms),
      resolution_with_staff_median_s: (it) => seconds(it.resolution.with_staff.median_ms),
      resolution_with_staff_p90_s: (it) => seconds(it.resolution.with_staff.p90_ms),
    },
    Object.entries(kinds).map(([kind, groups]) => groups.map((group) => ({ kind, ...group }))),
  );
}

export function conversationsCsv(desk: Desk, period: Period): Response {
  async function* pricedDays() {
    const columns = [...MEASURED, "conversation_id", "intent", "channel", "usage"] as const;
    for await (const { date, rows } of factsByDay(desk.store.database.sql, columns, daysOf(period, desk.now()))) {
      yield mapInSteps(rows, async (row) => ({ date, ...row, ...(await priceStoredUsage(row.usage, desk.config)) }));
    }
  }
  return csvResponse(
    "conversation-outcomes.csv",
    {
      conversation: (it) => it.conversation_id,
      date: (it) => it.date,
      channel: (it) => it.channel,
      intent: (it) => it.intent,
      outcome: (it) => it.outcome,
      rating: (it) => it.rating,
      handoff: (it) => it.handoff,
      assistant_response_s: (it) => seconds(it.assistant_response_ms),
      staff_response_s: (it) => seconds(it.staff_response_ms),
      resolution_s: (it) => seconds(it.resolution_ms),
      tokens: (it) => it.tokens,
      usd: (it) => it.usd ?? "unknown",
    },
    pricedDays(),
  );
}
