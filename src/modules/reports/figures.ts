// The figures of any group of conversations: a day's, an intent's, a channel's, or all of them.
import { z } from "@hono/zod-openapi";
import type { Selectable } from "kysely";
import { isoOrNull } from "../../base/time.ts";
import type { Tables } from "../../db/schema/index.ts";
import { time } from "../../server/fields.ts";

export const MEASURED = [
  "outcome",
  "rating",
  "handoff",
  "waiting_since",
  "assistant_response_ms",
  "staff_response_ms",
  "resolution_ms",
] as const;

type Measured = Pick<Selectable<Tables["conversation_facts"]>, (typeof MEASURED)[number]>;

const timesSchema = z
  .object({ count: z.int(), median_ms: z.int().nullable(), p90_ms: z.int().nullable() })
  .describe("Clock time, nights and weekends included. Null if there is nothing to time")
  .openapi("Times");

export const figuresSchema = z
  .object({
    conversations: z.int(),
    outcomes: z.object({
      by_assistant: z.int().describe("Resolved with no hand-off and no approval"),
      with_staff: z.int().describe("Resolved, and staff had a part in it"),
      open: z.int().describe("A hand-off is still open, or a request awaits approval"),
      rated_bad: z.int(),
      unknown: z.int().describe("Nothing shows whether the customer was helped"),
    }),
    ratings: z.object({ good: z.int(), bad: z.int() }),
    handoffs: z.object({
      answered: z.int(),
      waiting: z.int().describe("For staff's first answer. They are in no time below"),
      unanswered: z.int().describe("Closed with no answer"),
      waiting_since: time.nullable().describe("Of the one that has waited longest"),
    }),
    first_response: z
      .object({ assistant: timesSchema, staff: timesSchema })
      .describe("The assistant's is counted from the first message, and staff's from the hand-off"),
    resolution: z.object({ by_assistant: timesSchema, with_staff: timesSchema }).describe("From the first message"),
  })
  .openapi("OutcomeFigures");

export class Figures {
  #conversations = 0;
  #waitingSince: number | null = null;
  readonly #outcomes = { by_assistant: 0, with_staff: 0, open: 0, rated_bad: 0, unknown: 0 };
  readonly #ratings = { good: 0, bad: 0 };
  readonly #handoffs = { answered: 0, waiting: 0, unanswered: 0 };
  readonly #times: Record<"assistant" | "staff" | "by_assistant" | "with_staff", number[]> = {
    assistant: [],
    staff: [],
    by_assistant: [],
    with_staff: [],
  };

  add(facts: Measured): void {
    const { outcome, rating, handoff, waiting_since: since, resolution_ms: resolution } = facts;
    this.#conversations++;
    if (outcome) this.#outcomes[outcome]++;
    if (rating) this.#ratings[rating]++;
    if (handoff) this.#handoffs[handoff]++;
    if (since !== null) this.#waitingSince = Math.min(since, this.#waitingSince ?? since);
    if (facts.assistant_response_ms !== null) this.#times.assistant.push(facts.assistant_response_ms);
    if (facts.staff_response_ms !== null) this.#times.staff.push(facts.staff_response_ms);
    if (resolution !== null) this.#times[outcome === "by_assistant" ? outcome : "with_staff"].push(resolution);
  }

  json(): z.infer<typeof figuresSchema> {
    const { assistant, staff, by_assistant: alone, with_staff: helped } = this.#times;
    return {
      conversations: this.#conversations,
      outcomes: this.#outcomes,
      ratings: this.#ratings,
      handoffs: { ...this.#handoffs, waiting_since: isoOrNull(this.#waitingSince) },
      first_response: { assistant: timesOf(assistant), staff: timesOf(staff) },
      resolution: { by_assistant: timesOf(alone), with_staff: timesOf(helped) },
    };
  }
}

/** By nearest rank, so each is a time that some conversation took. */
function timesOf(times: number[]): z.infer<typeof timesSchema> {
  const sorted = Float64Array.from(times).sort();
  const percentile = (percent: number) => sorted[Math.ceil((sorted.length * percent) / 100) - 1] ?? null;
  return { count: sorted.length, median_ms: percentile(50), p90_ms: percentile(90) };
}
