import type { LanguageModelV3Content, LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { checkReply } from "../check/index.ts";
import type { Scope } from "../scope.ts";
import { callsOf, type RawReply, type Reply, textOf, withoutThinking } from "./reply.ts";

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

/** Shows a reply to the user a sentence at a time, each only once all the text up to it has passed the reply check. */
export class CheckedText {
  readonly #scope: Scope;
  #received = "";
  #shown = "";
  #blocked = false;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  async add(delta: string): Promise<void> {
    this.#received += delta;
    if (this.#blocked || !/\s/.test(delta)) return;
    const sentences = /^[\s\S]*[.!?\n](?=\s)/.exec(withoutThinking(this.#received).trimStart());
    if (sentences) await this.#show(sentences[0].trimEnd());
  }

  /** Completes the text if the reply is an answer, and withdraws it otherwise. */
  async end(reply: Reply | undefined): Promise<void> {
    const isAnswer = reply?.stop === "finished" && callsOf(reply).length === 0;
    if (isAnswer && !this.#blocked) await this.#show(textOf(reply));
    if (this.#shown && (!isAnswer || this.#blocked)) this.#scope.onProgress?.({ type: "discard" });
  }

  async #show(text: string): Promise<void> {
    if (text.length <= this.#shown.length) return;
    const { journal, agent, onProgress } = this.#scope;
    this.#blocked = checkReply(text, journal.events, agent).length > 0;
    if (this.#blocked) return;
    await journal.assertCurrent();
    onProgress?.({ type: "text", text: text.slice(this.#shown.length) });
    this.#shown = text;
  }
}
