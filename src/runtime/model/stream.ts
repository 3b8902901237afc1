import type { LanguageModelV3Content, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { ReplyCheck } from "../check/index.ts";
import { SENTENCE_END } from "../check/sentences.ts";
import type { Scope } from "../scope.ts";
import { callsOf, type RawReply, type Reply, textOf } from "./reply.ts";

type Block = Extract<LanguageModelV3Content, { type: "text" | "reasoning" }>;

/** Gathers a stream into what a plain call would have returned. One that ends without its finish is a failure. */
export async function gather(
  stream: ReadableStream<LanguageModelV3StreamPart>,
  onPart: (part: LanguageModelV3StreamPart) => Promise<void>,
): Promise<RawReply> {
  const content: LanguageModelV3Content[] = [];
  const open = new Map<string, Block>();
  let finished: RawReply | undefined;

  for await (const part of stream) {
    if (part.type === "error") throw part.error;
    await onPart(part);
    if (part.type === "finish") finished = { content, finishReason: part.finishReason, usage: part.usage };
    if (part.type === "tool-call") content.push(part);
    const type = part.type.startsWith("text-") ? "text" : part.type.startsWith("reasoning-") ? "reasoning" : undefined;
    if (!type || !("id" in part)) continue;

    const key = `${type} ${part.id}`;
    const block: Block = open.get(key) ?? { type, text: "" };
    if (!open.has(key)) content.push(block);
    open.set(key, block);
    if ("providerMetadata" in part && part.providerMetadata) block.providerMetadata = part.providerMetadata;
    if ("delta" in part) block.text += part.delta;
    if (part.type.endsWith("-end")) open.delete(key);
  }
  if (!finished) throw new Error("the stream ended before the reply did");
  return finished;
}

const THINKING_TAG = /(<\/?think>)/;
/** Enough to hold the start of a tag, or of what decides whether a sentence has ended. */
const LOOK_BACK_CHARS = 8;

/** Shows a reply to the user a sentence at a time, each only once it has passed the reply check. No text is read twice. */
export class CheckedText {
  readonly #scope: Scope;
  readonly #check: ReplyCheck;
  /** What may be the start of a `<think>` tag. */
  #undecided = "";
  #isThinking = false;
  #pending = "";
  #shownChars = 0;
  #isBlocked = false;

  constructor(scope: Scope) {
    this.#scope = scope;
    this.#check = new ReplyCheck(scope);
  }

  async add(delta: string): Promise<void> {
    if (this.#isBlocked) return;
    const tail = this.#pending.slice(-LOOK_BACK_CHARS);
    const added = this.#withoutThinking(delta);
    this.#pending += added;
    if (!SENTENCE_END.test(tail + added)) return;
    if (this.#shownChars === 0) this.#pending = this.#pending.trimStart();
    const unfinished = this.#pending.split(SENTENCE_END).at(-1) ?? "";
    const sentences = this.#pending.slice(0, this.#pending.length - unfinished.length).trimEnd();
    this.#pending = this.#pending.slice(sentences.length);
    await this.#show(sentences);
  }

  /** Completes the text if the reply is an answer, and withdraws it otherwise. */
  async end(reply: Reply | undefined): Promise<void> {
    const isAnswer = reply?.stop === "finished" && callsOf(reply).length === 0;
    if (isAnswer && !this.#isBlocked) await this.#show(textOf(reply).slice(this.#shownChars));
    if (this.#shownChars > 0 && (!isAnswer || this.#isBlocked)) this.#scope.onProgress?.({ type: "discard" });
  }

  async #show(text: string): Promise<void> {
    if (text === "") return;
    this.#isBlocked = (await this.#check.problemsIn(text)).length > 0;
    if (this.#isBlocked) return;
    await this.#scope.journal.assertCurrent();
    this.#scope.onProgress?.({ type: "text", text });
    this.#shownChars += text.length;
  }

  /** Some local servers leave a model's reasoning in its text. */
  #withoutThinking(delta: string): string {
    const text = this.#undecided + delta;
    this.#undecided = /<[/a-z]{0,6}$/.exec(text.slice(-LOOK_BACK_CHARS))?.[0] ?? "";
    let visible = "";
    for (const piece of text.slice(0, text.length - this.#undecided.length).split(THINKING_TAG)) {
      if (piece === (this.#isThinking ? "</think>" : "<think>")) this.#isThinking = !this.#isThinking;
      else if (!this.#isThinking) visible += piece;
    }
    return visible;
  }
}
