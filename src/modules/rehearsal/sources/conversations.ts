// Tickets from the desk's own latest conversations, each with what really happened in it.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { cutTo } from "../../../base/cut.ts";
import { iso } from "../../../base/time.ts";
import type { Desk } from "../../../desk/desk.ts";
import type { Language } from "../../../lang/language.ts";
import { startsWithSalutation } from "../../../lang/letters.ts";
import { wordsOf } from "../../../lang/words.ts";
import type { JournalEvent, Trial } from "../../../runtime/index.ts";
import type { Content, Outcome } from "../json.ts";
import { MAX_MESSAGE_CHARS } from "../limits.ts";
import { whyUnanswered } from "../verdict.ts";
import { Omissions, type PastTicket, type Source } from "./source.ts";

const MAX_GREETING_WORDS = 2;

export async function readConversations(desk: Desk, limit: number): Promise<Source> {
  const { store } = desk;
  const rows = await store.database.sql
    .selectFrom("conversations")
    .select(["id", "user_id as customer"])
    // The others are widgets that were only opened, and the actions of staff.
    .where("status", "in", ["open", "assistant", "resolved"])
    .orderBy("updated_at", "desc")
    .orderBy("id", "desc")
    .limit(limit)
    .execute();

  const omissions = new Omissions();
  const tickets: PastTicket[] = [];
  for (const conversation of rows) {
    const content = contentOf(await store.read(conversation.id), desk);
    if (content) tickets.push({ ...content, conversation });
    else omissions.add("empty");
    await yieldToOthers();
  }
  return { kind: "conversations", tickets, reading: { left_out: omissions.list() } };
}

/** The first message that is more than a greeting. Later ones answer replies that a rehearsal may not give. */
function contentOf(events: JournalEvent[], { shop }: Desk): Content | undefined {
  const isGreeting = (text: string) =>
    startsWithSalutation(text, shop.languages.all) && wordsOf(text).length <= MAX_GREETING_WORDS;
  const messages = events.filter((event) => event.type === "message").filter(({ text }) => text.trim() !== "");
  const message = messages.find(({ text }) => !isGreeting(text)) ?? messages[0];
  if (!message) return undefined;

  const later = events.slice(events.indexOf(message) + 1);
  const next = later.findIndex(
    (event) => event.type === "message" || (event.type === "granted" && event.grant.by === "user"),
  );
  const turn = next < 0 ? later : later.slice(0, next);
  const reply = turn.flatMap((event) => (event.type === "said" ? event.text : [])).join("\n\n");
  const effects = events.filter((event) => event.type === "committed").map(({ effect }) => effect.tool);
  return {
    message: message.text,
    written_at: iso(message.at),
    channel: message.channel,
    language: message.language ?? events.find((event) => event.type === "opened")?.language,
    actual: {
      outcome: outcomeOf(events, { text: reply || undefined, events: turn }, shop.languages.all),
      reply: cutTo(MAX_MESSAGE_CHARS, reply),
      actions: [...new Set(effects)],
    },
  };
}

/** `first` is the turn that is played again. It is judged as its replay will be, so that the two can be compared. */
function outcomeOf(events: JournalEvent[], first: Trial, languages: readonly Language[]): Outcome {
  const has = (type: JournalEvent["type"]) => events.some((event) => event.type === type);
  if (has("handed_off")) return "handed_off";
  // A recap that was never confirmed shows only in its words that it would have gone to staff.
  const warnsOfApproval = languages.some(({ phrases }) => first.text?.includes(phrases.runtime.staffWillCheck));
  if (has("held") || warnsOfApproval) return "needs_approval";
  if (has("proposed")) return "proposed";
  return whyUnanswered(first, languages) ? "unanswered" : "answered";
}
