// Whether a turn left a question unanswered, judged from its journal.
import { createHash } from "node:crypto";
import { z } from "zod";
import { storable } from "../../../base/errors.ts";
import type { UNANSWERED_REASONS } from "../../../db/schema/help.ts";
import { buttonsOf, type Intent, intentSchema } from "../../../desk/buttons.ts";
import { intentOf } from "../../../desk/chat.ts";
import type { Desk } from "../../../desk/desk.ts";
import { HELP_TOOL, sourcesFrom } from "../../../desk/sources.ts";
import type { Language } from "../../../lang/language.ts";
import { bodyOfLetter } from "../../../lang/letters.ts";
import type { JournalEvent } from "../../../runtime/index.ts";

const MAX_QUESTION_CHARS = 300;
/** In guided mode a shorter message that is no question is more often a slip, or the answer to something. */
const MIN_WORDS = 3;
const HAND_OFF_TOOL = "transfer_to_human";

type Events = readonly JournalEvent[];
type Call = Extract<JournalEvent, { type: "called" }>;

export interface Question {
  reason: (typeof UNANSWERED_REASONS)[number];
  text: string;
  query: string;
  language: string;
  passages: string;
}

/** A customer's message and what followed from it. */
interface Turn {
  /** The message's position, or -1 if there is none. */
  start: number;
  text: string;
  events: Events;
  hasEnded: boolean;
}

const querySchema = z.object({ query: z.string() });
const guidedSchema = z.object({ intent: intentSchema });

export function isMiss(event: JournalEvent): boolean {
  return isSearch(event) && event.outcome.status === "refused" && event.outcome.code === "not_in_help";
}

export function passageHash({ text }: { text: string }): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 12);
}

export function turnAt(journal: Events, position: number): Turn {
  const start = journal.findLastIndex(({ type }, at) => at <= position && type === "message");
  const end = journal.findIndex(({ type }, at) => at > position && (type === "turn_ended" || type === "message"));
  const events = journal.slice(start + 1, end < 0 ? undefined : end);
  return { start, text: wordsAt(journal, start), events, hasEnded: end >= 0 };
}

/** The question that the event at `position` shows to have gone unanswered, if it does. */
export async function questionAt(desk: Desk, journal: Events, position: number): Promise<Question | undefined> {
  const language = desk.shop.languages.get(languageAt(journal, position));

  function question(reason: Question["reason"], { text: message, events }: Turn): Question | undefined {
    const text = shortened(bodyOfLetter(message, desk.shop.languages.all));
    const searches = events.filter(isSearch);
    const query = storable(querySchema.safeParse(searches.at(-1)?.args).data?.query ?? text);
    const passages = passagesIn(events).map(passageHash).join(" ");
    return text === "" ? undefined : { reason, text, query, language: language.code, passages };
  }

  const turn = turnAt(journal, position);
  const isHandOff = journal[position]?.type === "handed_off";
  if (passagesIn(turn.events).length > 0) return isHandOff ? question("handed_off", turn) : undefined;

  if (isHandOff && turn.start > 0) {
    const before = turnAt(journal, turn.start - 1);
    // A hand-off for something new, such as a broken parcel, says nothing of the answer before it.
    const intent = guidedIntent(turn) ?? (await intentOf(desk, turn.text, language.code));
    if (intent === "person" && passagesIn(before.events).length > 0) return question("handed_off", before);
  }
  return (await lacksPage(desk, turn, language)) ? question("not_found", turn) : undefined;
}

async function lacksPage(desk: Desk, turn: Turn, language: Language): Promise<boolean> {
  const { text, events } = turn;
  const hasMissed = events.some(isMiss);
  const guided = guidedIntent(turn);
  if (guided === undefined) {
    // A model searches only when it wants a page. With none to search, it has answered from nothing if it used no tool.
    const usedTool = events.some((event) => event.type === "called" && event.tool !== HAND_OFF_TOOL);
    return hasMissed || (!usedTool && (await intentOf(desk, text, language.code)) === "question");
  }
  // Guided mode tries the pages on whatever it cannot place. With none to try, only its reply shows that it would have.
  const { notUnderstood, needsStaff, noProduct } = language.phrases.guide;
  const admits = (said: string) => [notUnderstood, needsStaff, noProduct].some((phrase) => said.startsWith(phrase));
  const hasGivenUp = events.some((event) => event.type === "said" && admits(event.text));
  const isWorded = text.includes("?") || text.trim().split(/\s+/).length >= MIN_WORDS;
  return guided === "question" || ((hasMissed || hasGivenUp) && isWorded);
}

function isSearch(event: JournalEvent): event is Call {
  return event.type === "called" && event.tool === HELP_TOOL;
}

function passagesIn(events: Events) {
  return sourcesFrom(events.filter(isSearch).map(({ outcome }) => outcome.status === "ok" && outcome.output));
}

/** Undefined unless guided mode answered. */
function guidedIntent({ events }: Turn): Intent | undefined {
  const said = events.find((event) => event.type === "said" && event.by === "guide");
  return said?.type === "said" ? guidedSchema.safeParse(said.extra).data?.intent : undefined;
}

/** The press of a button is journalled as its label, and the button holds what the customer had asked. */
function wordsAt(journal: Events, start: number): string {
  const message = journal[start];
  if (message?.type !== "message") return "";
  const offer = journal.slice(0, start).findLast((event) => event.type === "said");
  const choice = buttonsOf(offer).find(({ label }) => label === message.text)?.choice;
  return choice?.kind === "question" ? choice.text : message.text;
}

function languageAt(journal: Events, position: number): string {
  const named = journal.slice(0, position + 1).flatMap((event) => {
    if (event.type === "opened") return event.language ?? event.locale;
    return (event.type === "message" && event.language) || [];
  });
  return named.at(-1) ?? "en";
}

/** Of a long message, the sentences that ask something. */
function shortened(message: string): string {
  const sentences = message.length > MAX_QUESTION_CHARS ? message.split(/(?<=[.!?])\s+|\n{2,}/) : [];
  const asked = sentences.filter((sentence) => sentence.endsWith("?")).join(" ") || message;
  return storable(asked.replace(/[\s\p{Cc}]+/gu, " ").slice(0, MAX_QUESTION_CHARS)).trim();
}
