// The AI SDK's `UIMessage`, narrowed to what the handler sends. It is written out so that `ai` is no dependency.
import type { Attachment, JournalEvent, Json, Message, Turn } from "../runtime/index.ts";

/** Give it to `useChat<ChatMessage>()`. */
export interface ChatMessage {
  id: string;
  role: "user" | "assistant";
  /** The last message has the conversation's state. */
  metadata?: { state: Turn["state"] };
  parts: Part[];
}

export type Part = TextPart | CallPart | RecapPart;

export interface TextPart {
  type: "text";
  text: string;
  state?: "streaming" | "done";
  providerMetadata?: { guichet: Source };
}

export type Source = {
  by: Message["by"];
  kind: Message["kind"];
  /** The member of staff. */
  name?: string;
  extra?: Json;
  attachments?: Attachment[];
  /** The model's text was streamed and is no part of its answer after all. Do not show it. */
  withdrawn?: true;
};

/** A tool's call. `input` and `output` are null unless the tool is in `show`. */
export type CallPart = { type: "dynamic-tool"; toolName: string; toolCallId: string; input: Json } & CallState;

export type CallState =
  | { state: "input-available" }
  | { state: "output-available"; output: Json }
  | { state: "output-error"; errorText: string };

/** What the user is asked to confirm, and what became of it. */
export type RecapPart = { type: "tool-recap"; toolCallId: string; input: Recap } & RecapState;

/** `text` is all that the user is told: the `summary`, whether staff will check it, and the question. */
export type Recap = NonNullable<Turn["proposal"]> & { text: string };

export type RecapState =
  | { state: "approval-requested"; approval: { id: string } }
  | { state: "approval-responded"; approval: { id: string; approved: boolean } }
  | { state: "output-denied"; approval: { id: string; approved: false } }
  | { state: "output-available"; output: Confirmed }
  | { state: "output-error"; errorText: Exclude<EventOf<"closed">["why"], "declined"> };

type Confirmed =
  { status: "done"; receipt: string; output: Json } | { status: "awaiting_approval" | "running" | "unknown" };

export type EventOf<Type extends JournalEvent["type"]> = Extract<JournalEvent, { type: Type }>;
