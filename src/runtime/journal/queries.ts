// The state of a conversation, read from its events.
import type { LanguageBasis } from "../../lang/detect.ts";
import type { Locale } from "../../lang/language.ts";
import type { Json } from "../json.ts";
import type { Finding } from "../tools/finding.ts";
import type { Attachment, Effect, EventOf, Events, Found, JournalEvent, Proposal } from "./events.ts";
import { folded, lastIndexWhere } from "./readings.ts";

const finders = new Map<JournalEvent["type"], (events: Events) => number>();

export function lastOf<Type extends JournalEvent["type"]>(events: Events, ...types: Type[]): EventOf<Type> | undefined {
  const positions = types.map((type) => {
    const find = finders.get(type) ?? lastIndexWhere((event) => event.type === type);
    finders.set(type, find);
    return find(events);
  });
  return events[Math.max(...positions)] as EventOf<Type> | undefined;
}

export interface Header {
  user: string | null;
  context: Json | undefined;
  requestedBy: string | undefined;
  locale: Locale;
  language: string;
  languageBasis: LanguageBasis;
  /** That of the user's latest message. */
  channel: string | undefined;
  withHuman: boolean;
  /** A coordinator's run has nobody to ask for consent. */
  isRun: boolean;
}

const BLANK_HEADER: Header = {
  user: null,
  context: undefined,
  requestedBy: undefined,
  channel: undefined,
  locale: "en",
  language: "en",
  languageBasis: "default",
  withHuman: false,
  isRun: false,
};

export const headerOf = folded(() => BLANK_HEADER, headerAfter);

export function headerAfter(header: Header, event: JournalEvent): Header {
  switch (event.type) {
    case "opened": {
      const language = languageIn(event, event.isLanguageAssumed ? "default" : "named");
      const { user, context, requestedBy } = event;
      return { ...header, ...language, user, context, requestedBy, isRun: event.agent === null };
    }
    case "signed_in":
      return { ...header, user: event.user };
    case "message": {
      const showsLanguage = event.language !== undefined || event.locale !== header.locale;
      return { ...header, ...(showsLanguage && languageIn(event, "shown")), channel: event.channel };
    }
    case "handed_off":
    case "handed_back":
    case "resumed":
      return { ...header, withHuman: event.type === "handed_off" };
    default:
      return header;
  }
}

function languageIn({ locale, language = locale }: EventOf<"opened" | "message">, languageBasis: LanguageBasis) {
  return { locale, language, languageBasis };
}

/** The latest value found about that subject, from tool results alone. */
export function findingOf<Value>(events: Events, { name }: Finding<Value>, subject: string): Value | undefined {
  const isIt = (found: Found) => found.finding === name && found.subject === subject;
  const call = events.findLast((it): it is EventOf<"called"> => it.type === "called" && !!it.found?.some(isIt));
  // It was a `Value` when the read recorded it.
  return call?.found?.findLast(isIt)?.value as Value | undefined;
}

/** What the user has sent with their messages, oldest first. */
export function attachmentsOf(events: Events): Attachment[] {
  return events.flatMap((event) => (event.type === "message" ? (event.attachments ?? []) : []));
}

const lastMoveOfStaff = lastIndexWhere(
  (event) =>
    ["handed_off", "handed_back", "resumed"].includes(event.type) || (event.type === "said" && event.by === "staff"),
);

/** Whether the conversation waits for staff, and none of them has taken it or answered yet. */
export function awaitsFirstReply(events: Events): boolean {
  const last = events[lastMoveOfStaff(events)];
  return last?.type === "handed_off" && last.staff === undefined;
}

/** Whether the last hand-off came of a model's outage, and neither staff nor a model have answered since. */
export function hasOutageTicket(events: Events): boolean {
  const last = events.findLast(
    (event) =>
      ["handed_off", "handed_back", "replied"].includes(event.type) || (event.type === "said" && event.by === "staff"),
  );
  return last?.type === "handed_off" && last.isOutage === true;
}

export function effectsOf(events: Events): Effect[] {
  return events.filter((event) => event.type === "committed").map((event) => event.effect);
}

export function proposalOf(events: Events, id: string): Proposal | undefined {
  return events.findLast((event): event is EventOf<"proposed"> => event.type === "proposed" && event.proposal.id === id)
    ?.proposal;
}

export type ProposalEvent = EventOf<"proposed" | "held" | "started" | "unknown" | "committed" | "closed">;

/** The id of the proposal to which this event happened, if it changes where one stands. */
function proposalMovedBy(event: JournalEvent): string | undefined {
  if (event.type === "proposed") return event.proposal.id;
  return event.type !== "said" && event.type !== "granted" && "proposal" in event ? event.proposal : undefined;
}

/** Where a proposal stands: the last thing that happened to it. */
export function standingOf(events: Events, id: string): ProposalEvent | undefined {
  return events.findLast((event): event is ProposalEvent => proposalMovedBy(event) === id);
}

/** The proposal that the user has been shown and has not answered. It may have expired. */
export const unansweredProposal = folded<Proposal | undefined>(
  () => undefined,
  (waiting, event) => {
    if (event.type === "proposed" && event.asks === "user") return event.proposal;
    return waiting && proposalMovedBy(event) === waiting.id ? undefined : waiting;
  },
);

const heldOrStarted = folded<EventOf<"held" | "started">[]>(
  () => [],
  (standing, event) => {
    const others = standing.length > 0 ? standing.filter((it) => it.proposal !== proposalMovedBy(event)) : standing;
    return event.type === "held" || event.type === "started" ? [...others, event] : others;
  },
);

/** The events of this type that nothing has followed for their proposal. */
export function stillAt<Type extends "held" | "started">(events: Events, type: Type): EventOf<Type>[] {
  return heldOrStarted(events).filter((event): event is EventOf<Type> => event.type === type);
}

const queuedCalls = folded<EventOf<"called">[]>(
  () => [],
  (queued, event) => {
    const changesSubject =
      event.type === "handed_off" || (event.type === "closed" && ["replaced", "expired"].includes(event.why));
    if (changesSubject) return [];
    if (event.type !== "called") return queued;
    const others = queued.filter(({ call }) => call !== event.resumes);
    return event.outcome.status === "queued" ? [...others, event] : others;
  },
);

/** The next action that a reply asked for behind another. A change of subject drops those that are left. */
export function nextQueued(events: Events): EventOf<"called"> | undefined {
  return queuedCalls(events)[0];
}

const trimsIn = folded(
  () => new Map<string, number>(),
  (trims, event) => (event.type === "trimmed" ? trims.set(event.thread, event.from) : trims),
);

/** The position from which the model is shown a thread. */
export function historyStart(events: Events, thread: string): number {
  return trimsIn(events).get(thread) ?? 0;
}

/** The ids of the operator's grants that have been used up. */
export function usedGrants(events: Events): Set<string> {
  return new Set(
    events.flatMap((event) => (event.type === "granted" && event.grant.by === "operator" ? event.grant.id : [])),
  );
}
