// The events with which a customer's matter ends, and the messages that raise none.
import type { Language } from "../lang/language.ts";
import { foldedSet, wordsOf } from "../lang/words.ts";
import type { JournalEvent, Message } from "../runtime/index.ts";

const MAX_COURTESY_CHARS = 80;

/** The ids of the proposals that only call staff. They have receipts as actions do, and settle nothing. */
export function handOffsIn(events: readonly JournalEvent[]): Set<string | undefined> {
  return new Set(
    events.flatMap((event) =>
      event.type === "proposed" && event.proposal.does === "handoff" ? event.proposal.id : [],
    ),
  );
}

/** The receipts of what took effect, without those of hand-offs. */
export function actionsIn(events: readonly JournalEvent[]): JournalEvent[] {
  const handOffs = handOffsIn(events);
  return events.filter((event) => event.type === "said" && event.kind === "receipt" && !handOffs.has(event.proposal));
}

/** The notice that staff have resolved a ticket. */
export function isResolution(event: JournalEvent): boolean {
  return event.type === "said" && /^T-\d+ resolved$/.test(event.notice ?? "");
}

/** The position of the latest receipt or resolution, or -1. */
export function lastEndingIn(events: readonly JournalEvent[]): number {
  const lastAction = actionsIn(events).at(-1);
  return events.findLastIndex((event) => event === lastAction || isResolution(event));
}

/** Whether a message only greets, or only thanks, as "OK, thanks a lot" does. */
export function saysOnly(cue: "greeting" | "thanks", text: string, { requests, words }: Language): boolean {
  if (text.length > MAX_COURTESY_CHARS) return false;
  const said = wordsOf(text);
  const phrases = requests.cues[cue];
  const line = ` ${said.join(" ")} `;
  const hasCue = phrases.some((phrase) => line.includes(` ${wordsOf(phrase).join(" ")} `));
  const idle = [phrases, words.courtesy, words.yes, words.no].map(foldedSet);
  return hasCue && said.every((word) => idle.some((set) => set.has(word)));
}

/** Whether code gave it in the model's place. Nothing else that code says names an intent. */
export function isPlainAnswer({ by, extra }: Pick<Message, "by" | "extra">): boolean {
  return by === "code" && "intent" in Object(extra);
}
