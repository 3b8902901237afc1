// The customer's side of a conversation, for every front end.

import { openTicketOf } from "../db/tickets.ts";
import {
  type Attachment,
  awaitsFirstReply,
  type CodeTurn,
  GuichetError,
  lastOf,
  type SendOptions,
  type Transcript,
  type Turn,
  transcriptOf,
} from "../runtime/index.ts";
import { isIntercepted } from "./assistant.ts";
import type { Choice, Intent } from "./buttons.ts";
import type { Desk } from "./desk.ts";
import { nextOpening } from "./hours.ts";
import { requireRoom } from "./length.ts";
import { mayGainLookups, withLookups } from "./lookups.ts";
import { lastModeIn, type Mode } from "./mode.ts";
import { triesModel } from "./model-switch.ts";
import type { Sender } from "./module.ts";

interface CustomerMessage extends Pick<SendOptions, "key" | "onProgress" | "signal"> {
  text: string;
  /** The button that was pressed, if one was. */
  choice?: Choice;
  /** The ids of files that were uploaded to this conversation. */
  attachments?: readonly string[];
  /** The network address that it came from, by which a guest's shares are counted. */
  address?: string;
}

export interface CustomerView extends Transcript {
  mode: Mode | null;
  /** When staff are next there, if they are away. */
  staffBackAt: number | undefined;
  /** Whether what staff write would reach the customer by e-mail. */
  isReachable: boolean;
  /** The id of the ticket that staff have yet to resolve. */
  openTicket: string | undefined;
  /** Whether the customer may go back to the assistant until staff reply. */
  canResume: boolean;
}

/** A message from a customer who is in the chat. */
export async function sendMessage(
  desk: Desk,
  id: string,
  { text, choice, attachments: fileIds, address, ...options }: CustomerMessage,
): Promise<Turn> {
  const guide = desk.modules.find((module) => module.guide)?.guide;
  async function answerPress(turn: CodeTurn): Promise<void> {
    const asksForPerson = choice?.kind === "person";
    if (asksForPerson || !(await isIntercepted(turn, desk, { isForModel: false }))) await guide?.(turn, desk, choice);
  }
  const player = choice && guide ? { playedBy: answerPress } : { useModel: await triesModel(desk) };
  const kept = await redacted(desk, id, text, options.key);
  const attachments = await attachmentsNamed(desk, id, "customer", fileIds);

  const admit: SendOptions["admit"] = (events) => requireRoom(events, desk.config);
  const send = () => desk.shop.conversation(id).send(kept, { ...options, ...player, attachments, admit });
  return asShown(desk, id, await desk.askers.during(id, address, send));
}

/** A customer's message, without what must be neither stored nor shown to a model. */
export async function redacted(desk: Desk, id: string, text: string, key: string | undefined): Promise<string> {
  let kept = text;
  for (const { redact } of desk.modules) if (redact) kept = await redact({ text: kept, key }, id, desk);
  return kept;
}

/** The files that a message names. What each one is comes from the desk's own record, and never from its sender. */
export async function attachmentsNamed(
  desk: Desk,
  id: string,
  sender: Sender,
  fileIds: readonly string[] = [],
): Promise<Attachment[]> {
  if (fileIds.length === 0) return [];
  if (!desk.files) throw new GuichetError("bad_input", "this desk takes no attachments");
  return desk.files.describe([...new Set(fileIds)], id, sender, desk);
}

/** A press on one of a recap's buttons. */
export async function answerRecap(
  desk: Desk,
  id: string,
  proposal: string,
  decision: "confirm" | "decline",
  address?: string,
): Promise<Turn> {
  const useModel = await triesModel(desk);
  const answer = () => desk.shop.conversation(id)[decision](proposal, { useModel });
  return asShown(desk, id, await desk.askers.during(id, address, answer));
}

async function asShown({ store }: Desk, id: string, turn: Turn): Promise<Turn> {
  if (!turn.messages.some(mayGainLookups)) return turn;
  return { ...turn, messages: await withLookups(turn.messages, await store.read(id), store.data) };
}

/** Where the conversation stands, with the messages that came after the one numbered `after`. */
export async function viewConversation(desk: Desk, id: string, after = 0): Promise<CustomerView> {
  const events = await desk.shop.conversation(id).events();
  const transcript = transcriptOf(events, desk.now(), after + 1);
  const wasHandedOff = lastOf(events, "handed_off") !== undefined;
  return {
    ...transcript,
    messages: await withLookups(transcript.messages, events, desk.store.data),
    mode: lastModeIn(events),
    staffBackAt: nextOpening(desk.config.hours, desk.now()),
    isReachable: (await replyAddressOf(desk, id, transcript.user)) !== undefined,
    openTicket: wasHandedOff ? (await openTicketOf(desk.store.database.sql, id))?.id : undefined,
    canResume: awaitsFirstReply(events),
  };
}

export async function intentOf(desk: Desk, text: string, languageCode: string): Promise<Intent> {
  return (await desk.modules.find((module) => module.intentOf)?.intentOf?.(text, languageCode, desk)) ?? "other";
}

export async function replyAddressOf(desk: Desk, id: string, customer: string | null): Promise<string | undefined> {
  for (const { replyAddress } of desk.modules) {
    const address = await replyAddress?.(id, customer, desk);
    if (address !== undefined) return address;
  }
  return undefined;
}
