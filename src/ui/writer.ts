// Writes parts as the chunks of the AI SDK's UI message stream, which are server-sent events.
import type { CallPart, CallState, ChatMessage, RecapPart, RecapState, Source, TextPart } from "./message.ts";

const HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-store, no-transform",
  "x-vercel-ai-ui-message-stream": "v1",
  // Without it, nginx holds the stream back.
  "x-accel-buffering": "no",
};

const BY_MODEL: Source = { by: "model", kind: "text" };

/** Tells the client that the server runs the tool, so that it neither calls `onToolCall` nor waits to send a result. */
const ON_SERVER = { providerExecuted: true };

export class Writer {
  readonly response: Response;
  /** Undefined once the stream has ended or the client has gone. */
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined;
  readonly #encoder = new TextEncoder();
  /** What has been sent of the text that is open. */
  #draft: string | undefined;
  #texts = 0;

  constructor(onDisconnect: () => void) {
    const body = new ReadableStream<Uint8Array>({
      start: (controller) => {
        this.#controller = controller;
      },
      cancel: () => {
        this.#controller = undefined;
        onDisconnect();
      },
    });
    this.response = new Response(body, { headers: HEADERS });
  }

  /** With no id, the client continues its last message. */
  start(messageId: string | undefined): void {
    this.#write({ type: "start", messageId });
  }

  addToDraft(delta: string): void {
    if (this.#draft === undefined) this.#openText({ guichet: BY_MODEL });
    this.#addText(delta);
  }

  /** The protocol cannot take text back, so the part is marked for the page to hide. */
  withdrawDraft(): void {
    if (this.#draft !== undefined) this.#closeText({ guichet: { ...BY_MODEL, withdrawn: true } });
  }

  /** Completes the draft if it is the start of this text, and withdraws it if it is not. */
  text({ text, providerMetadata }: TextPart): void {
    const continuesDraft = providerMetadata?.guichet.by === "model" && text.startsWith(this.#draft ?? "");
    if (!continuesDraft) this.withdrawDraft();
    if (this.#draft === undefined) this.#openText(providerMetadata);
    this.#addText(text.slice(this.#draft?.length));
    this.#closeText(providerMetadata);
  }

  /** A call that the client already has is updated in its place. */
  call(part: CallPart): void {
    const { toolCallId, toolName, input } = part;
    this.#write({ type: "tool-input-available", toolCallId, toolName, input, dynamic: true, ...ON_SERVER });
    this.outcome(toolCallId, part);
  }

  recap(part: RecapPart): void {
    const { toolCallId, input } = part;
    this.#write({ type: "tool-input-available", toolCallId, toolName: "recap", input, ...ON_SERVER });
    if ("approval" in part) this.#write({ type: "tool-approval-request", toolCallId, approvalId: part.approval.id });
    this.outcome(toolCallId, part);
  }

  outcome(toolCallId: string, part: RecapState | CallState): void {
    if (part.state === "output-denied") this.#write({ type: "tool-output-denied", toolCallId });
    if (part.state === "output-error")
      this.#write({ type: "tool-output-error", toolCallId, errorText: part.errorText });
    if (part.state === "output-available")
      this.#write({ type: "tool-output-available", toolCallId, output: part.output });
  }

  finish(messageMetadata: ChatMessage["metadata"]): void {
    this.#end({ type: "finish", finishReason: "stop", messageMetadata });
  }

  fail(errorText: string): void {
    this.#end({ type: "error", errorText });
  }

  #end(lastChunk: object): void {
    this.withdrawDraft();
    this.#write(lastChunk);
    this.#send("[DONE]");
    this.#controller?.close();
    this.#controller = undefined;
  }

  #openText(providerMetadata: TextPart["providerMetadata"]): void {
    this.#draft = "";
    this.#write({ type: "text-start", id: String(++this.#texts), providerMetadata });
  }

  #addText(delta: string): void {
    this.#draft += delta;
    if (delta !== "") this.#write({ type: "text-delta", id: String(this.#texts), delta });
  }

  #closeText(providerMetadata: TextPart["providerMetadata"]): void {
    this.#draft = undefined;
    this.#write({ type: "text-end", id: String(this.#texts), providerMetadata });
  }

  #write(chunk: object): void {
    this.#send(JSON.stringify(chunk));
  }

  #send(data: string): void {
    this.#controller?.enqueue(this.#encoder.encode(`data: ${data}\n\n`));
  }
}
