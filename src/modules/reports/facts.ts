// What the reports count of one conversation. docs/reports.md gives each definition in words.

import { hourOf } from "../../db/hours.ts";
import type { Tables } from "../../db/schema/index.ts";
import type { RatingValue, Resolution } from "../../db/schema/reports.ts";
import { actionsIn, handOffsIn, isResolution } from "../../desk/endings.ts";
import type { JournalEvent } from "../../runtime/index.ts";

type Events = readonly JournalEvent[];

/** A conversation's journal, and the little that is known of it from elsewhere. */
export interface History {
  events: Events;
  status: Tables["conversations"]["status"];
  rating: { value: RatingValue; position: number } | undefined;
  /** From an earlier count, since the status no longer says so once the customer writes again. */
  staffResolvedAt: number | null;
}

/** Undefined if the customer has never written. */
export function factsOf(history: History) {
  const { events, status, rating } = history;
  const first = events.find((event) => event.type === "message");
  if (!first) return undefined;

  const staffResolvedAt = lastResolutionIn(history);
  const resolvedAt = timeResolved({ ...history, staffResolvedAt });
  const outcome = outcomeOf(history, resolvedAt);
  const isResolved = outcome === "by_assistant" || outcome === "with_staff";
  return {
    hour: hourOf(first.at),
    channel: first.channel ?? "chat",
    outcome,
    rating: rating?.value ?? null,
    staff_resolved_at: staffResolvedAt,
    assistant_response_ms: between(first.at, assistantAnswerTo(first, events)?.at),
    resolution_ms: isResolved ? between(first.at, resolvedAt) : null,
    ...firstHandOffIn(events, status === "open"),
  };
}

function outcomeOf({ events, status, rating }: History, resolvedAt: number | undefined): Resolution {
  if (status === "open" || awaitsApproval(events)) return "open";
  if (rating?.value === "bad") return "rated_bad";
  if (resolvedAt === undefined) return "unknown";
  return events.some(involvesStaff) ? "with_staff" : "by_assistant";
}

/**
 * Undefined unless something shows that it was resolved. Silence shows nothing, and neither does what came before staff
 * were last called: the matter had not ended then.
 */
function timeResolved({ events, rating, staffResolvedAt }: History): number | undefined {
  const firstMessage = events.findIndex(({ type }) => type === "message");
  const start = Math.max(events.findLastIndex(asksForStaff), firstMessage);
  const action = actionsIn(events).find((receipt) => events.indexOf(receipt) > start);
  const answer = staffAnswerIn(events.slice(start));
  const isResolvedByStaff = answer && staffResolvedAt !== null && answer.at <= staffResolvedAt;
  const times = [action?.at, isResolvedByStaff ? staffResolvedAt : undefined].filter((at) => at !== undefined);
  if (times.length > 0) return Math.min(...times);

  const isRatedGood = rating?.value === "good" && rating.position > start;
  return isRatedGood ? events.slice(0, rating.position).findLast(({ type }) => type === "said")?.at : undefined;
}

/** A ticket's resolution is in the journal. A conversation that staff took over has no ticket, and only its status tells. */
function lastResolutionIn({ events, status, staffResolvedAt }: History): number | null {
  const handedBack = status === "resolved" ? events.findLast(({ type }) => type === "handed_back") : undefined;
  const times = [staffResolvedAt, events.findLast(isResolution)?.at, handedBack?.at].flatMap((at) => at ?? []);
  return times.length === 0 ? null : Math.max(...times);
}

function firstHandOffIn(events: Events, isOpen: boolean) {
  const request = events.find(asksForStaff);
  const none = { waiting_since: null, staff_response_ms: null };
  if (!request) return { ...none, handoff: null };
  const since = events.slice(events.indexOf(request));
  const answer = staffAnswerIn(since);
  if (answer) return { ...none, handoff: "answered" as const, staff_response_ms: between(request.at, answer.at) };
  if (isOpen) return { ...none, handoff: "waiting" as const, waiting_since: request.at };
  return { ...none, handoff: "unanswered" as const };
}

/** Their own words, or what they have the assistant say as they hand back, as they do to send a drafted recap. */
function staffAnswerIn(events: Events): JournalEvent | undefined {
  let isHandingBack = false;
  for (const event of events) {
    if (event.type === "handed_back") isHandingBack = true;
    if (event.type === "message" || event.type === "turn_ended" || event.type === "granted") isHandingBack = false;
    if (event.type !== "said") continue;
    if (event.by === "staff" || (isHandingBack && (event.by === "guide" || event.kind === "recap"))) return event;
  }
  return undefined;
}

/** Within that message's turn. The receipt of a hand-off is no answer. */
function assistantAnswerTo(message: JournalEvent, events: Events): JournalEvent | undefined {
  const handOffs = handOffsIn(events);
  for (const event of events.slice(events.indexOf(message))) {
    if (event.type === "turn_ended") break;
    const isAssistants = event.type === "said" && event.by !== "staff" && event.notice === undefined;
    if (isAssistants && !handOffs.has(event.proposal)) return event;
  }
  return undefined;
}

/** A hand-off that staff did not make themselves, by taking over. */
function asksForStaff(event: JournalEvent): boolean {
  return event.type === "handed_off" && event.staff === undefined;
}

function involvesStaff(event: JournalEvent): boolean {
  return event.type === "handed_off" || event.type === "held";
}

function awaitsApproval(events: Events): boolean {
  const waiting = new Set<string>();
  for (const event of events) {
    if (event.type === "held") waiting.add(event.proposal);
    if (event.type === "granted" || event.type === "closed") waiting.delete(event.proposal);
  }
  return waiting.size > 0;
}

/** Two servers' clocks may differ a little. */
function between(start: number, end: number | undefined): number | null {
  return end === undefined ? null : Math.max(Math.round(end - start), 0);
}
