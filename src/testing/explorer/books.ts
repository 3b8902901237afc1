// The explorer's own account of who may do what. It follows what the explorer did and what users and staff were
// shown. The runtime's own verdicts (`granted`, `closed`, `handed_off`) never decide whether a promise was kept.
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import type { Attachment, JournalEvent, Json } from "../../runtime/index.ts";
import { withSortedKeys } from "../sorted-keys.ts";
import { GENERATED_ID } from "./harness.ts";
import type { Act, Commit } from "./setup.ts";

export type Proposal = Extract<JournalEvent, { type: "proposed" }>["proposal"];

/** What decides whether two actions must keep clear of each other. */
export type Claims = Pick<Proposal, "tool" | "locks" | "does"> & { user: string | null; journal: string };

/** An action that somebody was asked about. */
export interface Question<Status extends string = string> extends Act, Claims {
  id: string;
  agent: string;
  isExternal: boolean;
  terms: Json;
  expiresAt: number;
  status: Status | "waiting";
  /** The circumstances in which its terms were worked out. */
  askedIn: string;
  /** The plan or the queue of calls that it is part of, if any. This only tells states apart. */
  batch: Json[];
  /** Why the runtime says that it ended. This only tells states apart. */
  closed?: string;
}

export type Recap = Question<"accepted" | "declined" | "replaced" | "handed_off">;
export type Request = Question<"approved" | "rejected">;

/** An external action that has begun and is not settled. Between two moves, it was interrupted or is unknown. */
export interface OpenIntent extends Claims {
  id: string;
  agent: string;
  /** How it will stand among a step's commits. */
  commit: Omit<Commit, "output">;
  /** Whether it needed no consent. */
  isExempt: boolean;
  /** Whether its `commit` has run. The explorer knows, since it chose the moment of the crash. */
  hasRun: boolean;
  isUnknown: boolean;
  overdueAt: number;
}

/** The latest value of each finding, by `findingKey`. */
export type Findings = Record<string, Json>;

export interface Chat {
  id: string;
  user: string | null;
  context: unknown;
  withHuman: boolean;
  /** Staff took it themselves, so the user cannot go back to the agent. */
  isTaken: boolean;
  /** What the user has sent. */
  attachments: Attachment[];
  /** The last two, latest first. */
  recaps: Recap[];
  /** Whether the latest recap is the last thing that was said. */
  justRecapped: boolean;
  findings: Findings;
}

export interface Books {
  now: number;
  /** Whether the next move is the first of a new process. */
  restarted: boolean;
  /** The action that was switched off at the last restart. */
  without: string | undefined;
  chats: Chat[];
  /** Those that wait for staff and the last that they decided, latest first. */
  requests: Request[];
  /** Latest first. */
  intents: OpenIntent[];
  /** The ids that actions have returned, by their name. */
  ids: Record<string, string[]>;
  /** How many actions took effect with a user's or an operator's consent. */
  actions: number;
  /** The setup's own `books`. */
  own: unknown;
}

export function isLive({ status, expiresAt }: Question, now: number): boolean {
  return status === "waiting" && now < expiresAt;
}

export function questionsIn({ requests, chats }: Books): Question[] {
  return [...requests, ...chats.flatMap((chat) => chat.recaps)];
}

export function interruptedIn({ intents }: Books): OpenIntent[] {
  return intents.filter(({ isUnknown }) => !isUnknown);
}

export function findingKey(finding: string, subject: string): string {
  return JSON.stringify([finding, subject]);
}

/** A digest of everything that an action's terms can depend on. */
export function circumstances({ now, requests, chats }: Books, records: unknown, id: string): string {
  const holds = requests.filter((it) => it.status === "waiting" && it.id !== id).map((it) => it.id);
  return digest(textOf([now, holds, chats.map((chat) => chat.findings)]) + keptTextOf(records));
}

/** The same for states that differ only in generated ids, in what was said, or in the terms of what is over. */
export function stateKey(books: Books, records: unknown): string {
  const { now, restarted, without, chats, requests, intents, ids, own } = books;
  const gist = (it: Question) => [
    it.status,
    it.closed,
    it.status === "waiting" && [it.user, it.context, it.tool, it.terms, it.expiresAt, it.batch],
  ];
  const talks = chats.map((chat) => [
    chat.withHuman,
    chat.isTaken,
    chat.attachments,
    chat.justRecapped,
    chat.recaps.map(gist),
    Object.entries(chat.findings).sort(),
  ]);
  const ours = textOf([now, restarted, without, talks, requests.map(gist), intents, ids]);
  return digest([ours, keptTextOf(own), keptTextOf(records)].join().replace(GENERATED_ID, ""));
}

const texts = new WeakMap<object, string>();

/** `textOf` for the records and the setup's own books, which are large, never changed, and asked about at each step. */
export function keptTextOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return textOf(value);
  const text = texts.get(value) ?? textOf(value);
  texts.set(value, text);
  return text;
}

/** JSON, for data that may also hold maps, sets and big integers. */
export function textOf(value: unknown): string {
  return JSON.stringify(value ?? null, withSortedKeys);
}

/** The same for equal values, whatever the order of their keys. */
export function sortedText(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, part: unknown) => {
    if (typeof part !== "object" || part === null || Array.isArray(part)) return part;
    return Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

function digest(text: string): string {
  return btoa(String.fromCharCode(...sha256(utf8ToBytes(text))));
}
