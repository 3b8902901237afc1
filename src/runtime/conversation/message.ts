// The turn that a user's message starts.
import { plainAnswer } from "../../lang/answers.ts";
import { languageShownBy } from "../../lang/detect.ts";
import { localeOf } from "../../lang/language.ts";
import { bodyOfLetter } from "../../lang/letters.ts";
import { GuichetError } from "../errors.ts";
import { handOffUnknown } from "../intents/recovery.ts";
import type { EventOf, Events, JournalEvent } from "../journal/events.ts";
import { folded } from "../journal/readings.ts";
import type { Scope } from "../scope.ts";
import { languageOf, say } from "../speech.ts";
import { screened } from "../text-hooks.ts";
import { Refusal } from "../tools/tool.ts";
import { brief } from "./briefing.ts";
import { answerInWords, justRecapped } from "./consent.ts";
import { type Content, hasSameFiles } from "./content.ts";
import { endOutageHandOff, type Guide, play, respond } from "./respond.ts";
import { lastTurn, type Turn } from "./turn.ts";

/** Stored in place of a text that a hook refused. */
const WITHHELD = "[…]";

export interface Sent extends Content {
  key: string;
  channel: string | undefined;
  writtenAt: number;
  useModel: boolean;
  playedBy: Guide | undefined;
  isLabel: boolean | undefined;
  admit: ((events: Events) => void) | undefined;
}

const messagesByKey = folded(
  () => new Map<string, { message: EventOf<"message">; position: number }>(),
  (byKey, event, position) => (event.type === "message" ? byKey.set(event.key, { message: event, position }) : byKey),
);

export async function takeMessage(scope: Scope, sent: Sent): Promise<Turn> {
  const { journal, engine } = scope;
  const { events } = journal;
  const { key, text, channel, useModel, playedBy } = sent;

  // A crash, or staff taking over, can leave the message stored and its turn unfinished.
  const stored = messagesByKey(events).get(key);
  if (stored) {
    requireSameMessage(stored.message, sent);
    const ended = events.findIndex((event) => event.type === "turn_ended" && event.key === key);
    if (ended >= 0) return lastTurn(events.slice(0, ended + 1));
  } else sent.admit?.(events);

  const recapped = justRecapped(events, sent.writtenAt);
  // Consent is read from the user's own text, whatever a hook makes of it. A "yes" with a file says more than yes.
  const words = channel === undefined ? text : bodyOfLetter(text, engine.languages.all);
  const answer = sent.attachments ? undefined : plainAnswer(words, languageOf(scope), engine.languages.all);
  // A button's label is the shop's wording, and a "yes" is everyone's, so neither shows the user's language.
  const isPress = playedBy !== undefined && channel === undefined;
  if (!stored) await addMessage(scope, sent, { isOwnWords: !isPress && !(recapped && answer) });

  const isAnswered = events.slice(messagesByKey(events).get(key)?.position).some(isAnswer);
  if (isAnswered || journal.header.withHuman) return endTurn(scope, key);
  if (playedBy) await play(scope, playedBy);
  else if (recapped && answer) await answerInWords(scope, recapped, answer, { channel, useModel });
  else await respond(scope, useModel);
  return endTurn(scope, key);
}

export async function endTurn(scope: Scope, key?: string): Promise<Turn> {
  await handOffUnknown(scope);
  scope.journal.add({ type: "turn_ended", key });
  return lastTurn(scope.journal.events);
}

async function addMessage(scope: Scope, sent: Sent, { isOwnWords }: { isOwnWords: boolean }): Promise<void> {
  const { journal, engine } = scope;
  const { key, channel, attachments } = sent;
  const { text, refusal } = await afterHooks(scope, sent);
  const isForModel = sent.useModel && !refusal;
  // Nobody may be reading the tickets, so an outage must not leave the conversation silent for good.
  if (isForModel && !sent.playedBy) endOutageHandOff(scope);
  if (isForModel && isOwnWords && !journal.header.withHuman) await brief(scope, channel);

  const current = { language: languageOf(scope), basis: journal.header.languageBasis };
  const language = isOwnWords ? languageShownBy(sent.text, engine.languages.all, current)?.code : undefined;
  const locale = localeOf(language ?? journal.header.language);
  const sentLength = text === sent.text ? undefined : sent.text.length;
  journal.add({
    type: "message",
    key,
    channel,
    text,
    sentLength,
    ...(attachments && { attachments }),
    locale,
    language,
  });
  if (refusal) say(scope, refusal.message);
}

async function afterHooks(
  scope: Scope,
  { text, channel, isLabel }: Sent,
): Promise<{ text: string; refusal?: Refusal }> {
  const kept = isLabel ? text : await screened(scope, "message", text, channel);
  return kept instanceof Refusal ? { text: WITHHELD, refusal: kept } : { text: kept };
}

/** If a hook changed the text, only its length is compared. A stored hash would give away a secret that the hook removed. */
function requireSameMessage(stored: EventOf<"message">, sent: Sent): void {
  const hasSameText =
    stored.sentLength === undefined ? stored.text === sent.text : stored.sentLength === sent.text.length;
  if (!hasSameText || !hasSameFiles(stored, sent))
    throw new GuichetError("key_reused", `the key "${sent.key}" was used for another message`);
}

function isAnswer(event: JournalEvent): boolean {
  return event.type === "said" && event.by !== "staff" && !event.notice;
}
