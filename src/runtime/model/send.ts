// One attempt at a model call, within its limits of time and size.
import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3Content,
  LanguageModelV3StreamPart,
} from "@ai-sdk/provider";
import { GuichetError } from "../errors.ts";
import { within } from "../timing.ts";
import type { Model, RawReply } from "./reply.ts";
import { type CheckedText, gather } from "./stream.ts";

/** Three times what text usually has, so only a server that ignores the limit on tokens can pass it. */
const MAX_CHARS_PER_TOKEN = 12;
/** Some servers leave reasoning out of that limit, so a small one does not shrink the room below this. */
const MIN_ROOM_CHARS = 32_000;

/** A server can send these before the model has produced anything. */
const PREAMBLE = new Set<LanguageModelV3StreamPart["type"]>(["stream-start", "response-metadata", "raw"]);

type Request = LanguageModelV3CallOptions & { maxOutputTokens: number };

interface Attempt {
  wholeMs: number;
  firstTokenMs: number | undefined;
  signal: AbortSignal | undefined;
  /** Shows the reply to the user as it comes. */
  text: CheckedText | undefined;
}

/** Only a stream shows when the first token comes, so the model streams if that has a limit. */
export function send(model: Model, request: Request, attempt: Attempt): Promise<RawReply> {
  const isStreamed = attempt.text !== undefined || attempt.firstTokenMs !== undefined;
  return (isStreamed ? sendStreamed : sendPlain)(model as LanguageModelV3, request, attempt);
}

async function sendPlain(model: LanguageModelV3, request: Request, { wholeMs, signal }: Attempt): Promise<RawReply> {
  const reply = await within(wholeMs, signal, (stopper) =>
    model.doGenerate({
      ...request,
      get abortSignal() {
        return stopper.signal;
      },
    }),
  );
  return checkedForSize(reply, request);
}

async function sendStreamed(model: LanguageModelV3, request: Request, attempt: Attempt): Promise<RawReply> {
  const { wholeMs, firstTokenMs, signal, text } = attempt;
  const giveUp = new AbortController();
  const onSilence = () => giveUp.abort(new GuichetError("timeout", `no first token within ${firstTokenMs} ms`));
  const onAbort = () => giveUp.abort(signal?.reason);
  let chars = 0;

  async function receive(abortSignal: AbortSignal): Promise<RawReply> {
    const { stream } = await model.doStream({ ...request, abortSignal });
    return gather(stream, async (part) => {
      // After a timeout, a stream that ignores its signal must not go on talking to the user.
      abortSignal.throwIfAborted();
      if (!PREAMBLE.has(part.type)) clearTimeout(timer);
      if ("delta" in part) chars += part.delta.length;
      requireRoom(chars, request);
      if (part.type === "text-delta") await text?.add(part.delta);
    });
  }

  signal?.throwIfAborted();
  signal?.addEventListener("abort", onAbort);
  const timer = firstTokenMs === undefined ? undefined : setTimeout(onSilence, firstTokenMs);
  try {
    return checkedForSize(await within(wholeMs, giveUp.signal, (stopper) => receive(stopper.signal)), request);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", onAbort);
  }
}

function checkedForSize(reply: RawReply, request: Request): RawReply {
  requireRoom(
    reply.content.reduce((chars, part) => chars + charsOf(part), 0),
    request,
  );
  return reply;
}

function charsOf(part: LanguageModelV3Content): number {
  if (part.type === "tool-call") return JSON.stringify([part.toolCallId, part.toolName, part.input]).length;
  return "text" in part ? part.text.length : 0;
}

function requireRoom(chars: number, { maxOutputTokens }: Request): void {
  const room = Math.max(MIN_ROOM_CHARS, maxOutputTokens * MAX_CHARS_PER_TOKEN);
  if (chars > room)
    throw new GuichetError(
      "too_large",
      `the reply has over ${room} characters, and ${maxOutputTokens} tokens were allowed`,
    );
}
