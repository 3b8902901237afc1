// A channel carries messages to and from customers who are not in the chat. It only translates. Who is writing, consent,
// answering once and the limits are the desk's, so every channel keeps the same promises.

import type { Hold } from "../../db/schema/channels.ts";
import type { Desk } from "../desk.ts";

/** The channel that also takes the chat's notices, for a conversation that has no other. */
export const MAIL = "mail";

export interface DeskChannel {
  name: string;
  limits: {
    /** An address is handed to staff after this many answers in a day. */
    answersPerDay: number;
    /** Or after this many quick exchanges in a row, on a channel where machines write back. */
    quickRounds?: number;
  };
  /** Whether `send` has what it needs. */
  isReady(desk: Desk): boolean;
  /** The customer who has this address on record. */
  customerAt(address: string, desk: Desk): Promise<string | undefined>;
  /** It is tried again, with the same id, unless it throws a `GuichetError` "permanent_failure". */
  send(message: Outgoing, desk: Desk): Promise<void>;
  /** Reads a message that was saved in the channel's own format. Nothing is stored or answered. */
  read?(source: Buffer, desk: Desk): Promise<Incoming>;
  /** Answers `/v1/channels/NAME`. */
  webhook?(request: Request, desk: Desk): Promise<Response>;
}

export interface Incoming {
  /** The same for a second delivery of it, and for no other message. */
  fingerprint: string;
  /** The sender's own id for it. */
  externalId?: string;
  /** Where it claims to come from, and the only address that is answered. Null if it names none. */
  address: string | null;
  /** Whether the channel knows that it does not come from there. */
  isForged?: boolean;
  subject?: string;
  /** What is new in it, without the history that it quotes. */
  text: string;
  /** For staff: all of its text, and the headers worth showing. */
  whole?: string;
  headers?: Record<string, string>;
  /** A decoration, such as a signature's logo, is kept without joining the conversation. */
  files: { name: string; content: Buffer; isDecoration?: boolean }[];
  /** Left out on a channel without threads, where an address has one conversation at a time. */
  thread?: {
    /** The channel's ids for the messages before it, oldest first. */
    references: string[];
    /** The ids of our own messages that it names or quotes, the likeliest first. */
    ours: string[];
  };
  /** What reading it has shown, such as that a machine sent it, or that it is too large. */
  hold?: Hold;
  /** Why the first of `thread.ours` was not delivered, if it says that. */
  bounce?: string;
}

/** A paragraph, or a link and its label. */
export type Block = { text: string; url?: string };

export interface Outgoing {
  id: string;
  to: string;
  languageCode: string;
  /** Who wrote it: a model, code or a person. */
  author: "ai" | "code" | "staff";
  subject?: string;
  blocks: Block[];
  /** What ends it, after any signature. */
  footer: Block[];
  files: { name: string; mediaType: string; content: Uint8Array }[];
  /** The sender's ids for the message that it answers, which comes last, and for those before that one. */
  answers: string[];
  /** The id of our last message in the conversation. */
  follows?: string;
}

export function channelNamed({ modules }: Desk, name: string): DeskChannel | undefined {
  return modules.find(({ channel }) => channel?.name === name)?.channel;
}

export function plainText(blocks: readonly Block[]): string {
  return blocks.map(({ text, url }) => (url ? `${text}\n${url}` : text)).join("\n\n");
}
