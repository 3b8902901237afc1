// What the model is sent, read from the journal. It only ever grows at its end, because prompt caches and signed
// reasoning depend on that. Trimming, or another model, prompt or tool list, starts a new stretch.
import type { LanguageModelV3Message, LanguageModelV3ToolResultPart } from "@ai-sdk/provider";
import { type Attachment, type EventOf, type JournalEvent, MAIN, type Outcome } from "../journal/events.ts";
import { historyStart } from "../journal/queries.ts";
import { type Reader, Readings } from "../journal/readings.ts";
import type { Scope } from "../scope.ts";
import { TOOL_NAME } from "../tools/tool.ts";
import { canSee, type Images, isImage, TOKENS_PER_IMAGE } from "./images.ts";
import { callsOf, charsIn, estimateTokens, type Part, textOf } from "./reply.ts";

interface History {
  prompt: LanguageModelV3Message[];
  /** Empty if this model is not shown any. */
  images: Images;
  stretch: string;
  /** An estimate. */
  tokens: number;
}

/** Only a crash leaves a call without a result. What it committed, if anything, follows as a note. */
const INTERRUPTED = { type: "error-text", value: '{"status":"interrupted"}' } as const;
const CHARS_PER_MESSAGE = 16;

const stretches = new Readings<Stretch>();

export function historyFor(scope: Scope, model: string): History {
  const { journal, thread, agent, engine } = scope;
  const from = historyStart(journal.events, thread);
  const sees = canSee(scope, model);
  const hasLostImages = engine.readAttachment !== undefined && !sees;
  const name = `${model} ${agent.fingerprint} ${from}${hasLostImages ? " without images" : ""}`;
  const key = `${thread} ${name} ${engine.limits.resultChars}`;
  const stretch = stretches.of(journal.events, key, () => new Stretch(scope, { name, from, sees }));
  const tokens = estimateTokens(stretch.chars);

  // Going down to half leaves room for many turns before the prefix has to change again.
  const cut = tokens > engine.limits.historyTokens ? stretch.cutPoint(engine.limits.historyTokens / 2) : undefined;
  if (cut === undefined) return { prompt: stretch.messages.map(copyOf), images: stretch.images, stretch: name, tokens };
  journal.add({ type: "trimmed", thread, from: cut });
  return historyFor(scope, model);
}

/** The messages of one thread, from one position on. */
class Stretch implements Reader {
  readonly messages: LanguageModelV3Message[];
  readonly images = new Map<number, Attachment[]>();
  chars = 0;
  readonly #thread: string;
  readonly #name: string;
  readonly #from: number;
  readonly #sees: boolean;
  readonly #charsAllowed: (tool: string) => number;
  /** Each starts with something that the user said. */
  readonly #exchanges: { position: number; charsBefore: number }[] = [];
  /** The last one among the messages that are left out. It still holds. */
  #briefing: string | undefined;
  /** By call, those whose result is still to be read. */
  readonly #results = new Map<string, LanguageModelV3ToolResultPart>();

  constructor(
    { agent, thread, engine: { limits } }: Scope,
    { name, from, sees }: { name: string; from: number; sees: boolean },
  ) {
    this.#thread = thread;
    this.#name = name;
    this.#from = from;
    this.#sees = sees;
    this.#charsAllowed = (tool) => {
      const tokens = agent.tools.get(tool)?.resultTokens;
      return tokens ? charsIn(tokens) : limits.resultChars;
    };
    this.messages = isBlank(agent.instructions) ? [] : [{ role: "system", content: agent.instructions }];
    if (from > 0) this.messages.push(note("Older messages are left out."));
  }

  read(event: JournalEvent, position: number): void {
    if (("thread" in event ? event.thread : MAIN) !== this.#thread) return;
    if (position < this.#from) {
      if (event.type === "noted" && event.isBriefing) this.#briefing = event.text;
      return;
    }
    if (position === this.#from && this.#briefing) this.#add(note(this.#briefing), this.#briefing.length);
    if (event.type === "replied") this.#readReply(event);
    if (event.type === "called" && !event.step) this.#readResult(event);
    if (event.type === "message") this.#exchanges.push({ position, charsBefore: this.chars });
    const text = toldBy(event);
    if (text === undefined) return;
    const message = event.type === "message" || event.type === "delegated" ? fromUser(text) : note(text);
    const images = event.type === "message" && this.#sees ? (event.attachments ?? []).filter(isImage) : [];
    if (images.length > 0) this.images.set(this.messages.length, images);
    this.#add(message, text.length + images.length * charsIn(TOKENS_PER_IMAGE));
  }

  /** The oldest exchange from which the history fits, or else the current one, which always stays whole. */
  cutPoint(tokens: number): number | undefined {
    const fitting = this.#exchanges.find(({ charsBefore }) => estimateTokens(this.chars - charsBefore) <= tokens);
    const cut = fitting ?? this.#exchanges.at(-1);
    return cut && cut.charsBefore > 0 ? cut.position : undefined;
  }

  #readReply(reply: EventOf<"replied">): void {
    const calls = callsOf(reply);
    const wasUsed = reply.stop === "finished" || reply.stop === "paused";
    if (!wasUsed || (calls.length === 0 && textOf(reply) === "")) return;

    const inStretch = reply.stretch === this.#name;
    const parts = reply.parts.filter((part) =>
      part.type === "reasoning" ? inStretch : part.type === "call" || !isBlank(part.text),
    );
    const chars = parts.reduce((sum, it) => sum + (it.type === "call" ? JSON.stringify(it.args) : it.text).length, 0);
    this.#add({ role: "assistant", content: parts.map((part) => toContent(part, inStretch)) }, chars);
    if (calls.length === 0) return;

    const content = calls.map(({ id, tool }): LanguageModelV3ToolResultPart => {
      return { type: "tool-result", toolCallId: id, toolName: portable(tool), output: INTERRUPTED };
    });
    for (const result of content) this.#results.set(result.toolCallId, result);
    this.#add({ role: "tool", content }, calls.length * CHARS_PER_MESSAGE);
  }

  #readResult({ call, tool, outcome }: EventOf<"called">): void {
    const result = this.#results.get(call);
    if (!result) return;
    this.#results.delete(call);
    const value = shorten(describe(outcome), this.#charsAllowed(tool));
    result.output = { type: outcome.status === "error" ? "error-text" : "text", value };
    this.chars += value.length;
  }

  #add(message: LanguageModelV3Message, chars: number): void {
    this.messages.push(message);
    this.chars += chars + CHARS_PER_MESSAGE;
  }
}

/** A model's middleware may change what it is sent, as it does to mark the end of the prompt for caching. */
function copyOf<Message extends LanguageModelV3Message>(message: Message): Message {
  const { content } = message;
  return { ...message, content: typeof content === "string" ? content : content.map((part) => ({ ...part })) };
}

function toldBy(event: JournalEvent): string | undefined {
  switch (event.type) {
    case "message":
      return withFiles(event);
    case "corrected":
    case "noted":
      return event.text;
    case "delegated":
      return typeof event.task === "string" && !isBlank(event.task) ? event.task : JSON.stringify(event.task);
    case "signed_in":
      return "The user has signed in.";
    case "handed_back":
      return "Staff have dealt with the transfer, and the conversation is yours again.";
    case "resumed":
      return "Staff have the transfer and will answer it. Until then, the user has chosen to go on with you.";
    case "said":
      // Not as the model's own words, or it learns to write recaps and receipts instead of calling tools.
      if (event.by === "model") return undefined;
      return `${event.by === "staff" ? "Staff" : "The system"} told the user: ${withFiles(event)}`;
    default:
      return undefined;
  }
}

/** A file's name is left out, because it is its sender's text and would read as ours. */
function withFiles({ text, attachments }: EventOf<"message" | "said">): string {
  if (!attachments) return text;
  return `${text}\n[Attached: ${attachments.map(({ mediaType }) => mediaType).join(", ")}]`.trimStart();
}

function toContent(part: Part, inStretch: boolean) {
  const providerOptions = inStretch ? part.meta : undefined;
  if (part.type !== "call") return { type: part.type, text: part.text, providerOptions };
  return {
    type: "tool-call" as const,
    toolCallId: part.id,
    toolName: portable(part.tool),
    input: part.args,
    providerOptions,
  };
}

function describe(outcome: Outcome): string {
  if (outcome.status === "ok") return JSON.stringify(outcome.output);
  if (outcome.status === "done")
    return JSON.stringify({ status: "done", receipt: outcome.effect.receipt, output: outcome.effect.output });
  if ("code" in outcome) return JSON.stringify({ [outcome.status]: outcome.code, message: outcome.message });
  return JSON.stringify({ status: outcome.status });
}

export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  // A cut between the halves of a surrogate pair would make the request invalid.
  const kept = text.slice(0, limit).replace(/[\ud800-\udbff]$/, "");
  return `${kept}… [shortened: ${text.length - kept.length} more characters]`;
}

/** A provider refuses a history that holds a name which no tool could have. */
function portable(tool: string): string {
  return TOOL_NAME.test(tool) ? tool : "invalid_tool_name";
}

/** Anthropic refuses a block of text that holds only white space. */
function isBlank(text: string): boolean {
  return text.trim() === "";
}

function fromUser(text: string): LanguageModelV3Message {
  return { role: "user", content: [{ type: "text", text }] };
}

function note(text: string): LanguageModelV3Message {
  return fromUser(`[${text}]`);
}
