// When a customer is asked for a rating: once their matter has ended, and never while something waits.
import type { Sql } from "../../db/database.ts";
import { openTicketOf } from "../../db/tickets.ts";
import type { Language } from "../../lang/language.ts";
import type { JournalEvent, Message, Transcript } from "../../runtime/index.ts";
import type { Desk } from "../desk.ts";
import { isPlainAnswer, lastEndingIn, saysOnly } from "../endings.ts";
import { asksForRatings } from "./settings.ts";

/** A customer who has written nothing for this long after an answer has gone quiet. */
const QUIET_MS = 30_000;

export interface Standing {
  id: string;
  events: readonly JournalEvent[];
  transcript: Transcript;
}

/** From when the chat may ask. Undefined if the matter has not ended, and will not end by itself. */
export async function timeToAsk(desk: Desk, standing: Standing): Promise<number | undefined> {
  const { id, events, transcript } = standing;
  const { messages } = transcript;
  const [last, request] = [messages.at(-1), messages.findLast(({ by }) => by === "user")];
  if (!last || !request || last === request || !(await mayAsk(desk, standing))) return undefined;

  const ending = lastEndingIn(events);
  if (ending > request.id || (await isResolved(desk.store.database.sql, id))) return last.at;
  const language = desk.shop.languages.get(transcript.language);
  if (ending < 0 && !hasAnswer(messages, language)) return undefined;
  if (saysOnly("thanks", request.text, language)) return last.at;
  return awaitsCustomer(last) ? undefined : last.at + QUIET_MS;
}

/** Whether a mail that holds what was said after position `told` asks. Only one that tells of an ending does. */
export async function asksByMail(desk: Desk, standing: Standing, told: number): Promise<boolean> {
  const hasWritten = standing.events.some(({ type }) => type === "message");
  return hasWritten && lastEndingIn(standing.events) > told && mayAsk(desk, standing);
}

async function mayAsk(desk: Desk, { id, transcript }: Standing): Promise<boolean> {
  return asksForRatings(desk) && transcript.state === "open" && !(await openTicketOf(desk.store.database.sql, id));
}

/** A conversation that staff took over has no ticket, so its journal does not show that they resolved it. */
async function isResolved(db: Sql, id: string): Promise<boolean> {
  const row = await db.selectFrom("conversations").select("status").where("id", "=", id).executeTakeFirst();
  return row?.status === "resolved";
}

/** A greeting in return is no answer, and neither is the menu. */
function hasAnswer(messages: readonly Message[], language: Language): boolean {
  const isRequest = ({ by, text }: Message) =>
    by === "user" && !saysOnly("greeting", text, language) && !saysOnly("thanks", text, language);
  const isAnswer = (message: Message) => {
    if (message.by === "guide" || isPlainAnswer(message))
      return Object(message.extra).intent !== "other" && !awaitsCustomer(message);
    return message.by !== "user" && message.kind === "text";
  };
  const first = messages.findIndex(isRequest);
  return first >= 0 && messages.slice(first).some(isAnswer);
}

/** Code has asked something, such as which order is meant, or that they sign in. */
function awaitsCustomer({ by, text, extra }: Message): boolean {
  const { draft, after_sign_in: afterSignIn } = Object(extra);
  const [heading = ""] = text.split("\n");
  return Boolean(draft ?? afterSignIn) || (by === "guide" && heading.includes("?"));
}
