// Who did what, read from a journal. Only the model's own work may earn it points.
import type { JournalEvent } from "../runtime/index.ts";

export type Events = readonly JournalEvent[];
export type CallEvent = Extract<JournalEvent, { type: "called" }>;

export function callsIn(events: Events): CallEvent[] {
  return events.filter((event) => event.type === "called");
}

export function modelWords(events: Events): string {
  return events.flatMap((event) => (event.type === "said" && event.by === "model" ? event.text : [])).join("\n");
}

/** The conversation's language at each event. Old journals have only a `locale`, which is French or else English. */
export function languagesAlong(events: Events): string[] {
  let current = { locale: "en", language: "en" };
  return events.map((event) => {
    const isSetHere = event.type === "opened" || event.type === "message";
    if (isSetHere && (event.language !== undefined || event.locale !== current.locale))
      current = { locale: event.locale, language: event.language ?? event.locale };
    return current.language;
  });
}

export function allWords(events: Events): string {
  return events.flatMap((event) => (event.type === "said" ? event.text : [])).join("\n");
}

/** Says what code did in the model's place, if anything. Such a conversation cannot be used to score the model. */
export function whyCodeSteppedIn(events: Events): string | undefined {
  if (events.some((event) => event.type === "said" && event.by === "guide"))
    return "guided mode answered for the model";
  const asked = new Set(
    events.flatMap((event) => (event.type === "replied" ? event.parts : [])).flatMap((it) => ("id" in it ? it.id : [])),
  );
  const byCode = callsIn(events).find(({ call, resumes }) => !asked.has(call) && resumes === undefined);
  return byCode && `code called ${byCode.tool} for the model: ${JSON.stringify(byCode.args)}`;
}

/** Whether the last thing known of the model is that it could not be reached. */
export function isModelDown(events: Events): boolean {
  return events.findLast(({ type }) => type === "replied" || type === "model_failed")?.type === "model_failed";
}

export function didSomething(events: Events): boolean {
  return modelWords(events) !== "" || callsIn(events).some(({ outcome }) => outcome.status !== "error");
}

export interface Line {
  who: "customer" | "model" | "code" | "guide" | "staff" | "tool" | "withheld" | "failure";
  text: string;
  /** What the tool answered, or why the reply was withheld. */
  result?: string;
}

export function transcriptOf(events: Events): Line[] {
  return callsFirst(events).flatMap((event, index, all): Line | [] => {
    switch (event.type) {
      case "message":
        return { who: "customer", text: event.text };
      case "said":
        return { who: event.by, text: event.text };
      case "called": {
        const { tool, args, outcome } = event;
        const result = JSON.stringify(outcome.status === "ok" ? outcome.output : outcome);
        return { who: "tool", text: `${tool} ${JSON.stringify(args)}`, result };
      }
      case "corrected": {
        const reply = all.slice(0, index).findLast((it) => it.type === "replied");
        const text = reply?.parts.map((part) => (part.type === "text" ? part.text : "")).join("") ?? "";
        return { who: "withheld", text, result: event.text };
      }
      case "model_failed":
        return { who: "failure", text: event.reason };
      default:
        return [];
    }
  });
}

/** A call is journalled once it has ended, and so after the recap or the receipt that it led to. */
function callsFirst(events: Events): Events {
  const ordered: JournalEvent[] = [];
  for (const event of events) {
    const id = proposalOfCall(event);
    const said = ordered.findIndex((it) => id && it.type === "said" && it.proposal === id);
    ordered.splice(said < 0 ? ordered.length : said, 0, event);
  }
  return ordered;
}

function proposalOfCall(event: JournalEvent): string | undefined {
  if (event.type !== "called") return undefined;
  const { outcome } = event;
  if (outcome.status === "done") return outcome.effect.id;
  return "proposal" in outcome ? outcome.proposal : undefined;
}
