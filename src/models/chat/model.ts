// A model behind any Chat Completions server. The AI SDK's provider for these rejects or merges the calls of servers
// that bend the format, and passes each streamed word through five Web Streams.
import { StringDecoder } from "node:string_decoder";
import {
  APICallError,
  type LanguageModelV3,
  type LanguageModelV3CallOptions,
  type LanguageModelV3StreamPart,
} from "@ai-sdk/provider";
import { createParser } from "eventsource-parser";
import { type Answer, post, streamOf } from "../transport.ts";
import { errorMessageIn } from "./errors.ts";
import { hasReasoningContent } from "./messages.ts";
import { ReplyReader, readWhole } from "./reply.ts";
import { type Dialect, requestBody } from "./request.ts";

interface Server {
  url: string;
  key?: string;
  fetch?: typeof fetch;
}

export function chatModel(modelId: string, server: Server): Pick<LanguageModelV3, "doGenerate" | "doStream"> {
  const url = `${server.url.replace(/\/$/, "")}/chat/completions`;
  const headers: Record<string, string> = { "content-type": "application/json", "user-agent": "Guichet" };
  if (server.key) headers.authorization = `Bearer ${server.key}`;
  /** What this server has shown that it needs or refuses. */
  const known: Partial<Dialect> = {};

  /**
   * The history does not always show the server's dialect: trimming leaves reasoning out, and a fallback inherits
   * another server's. So a request that is refused over one of those fields is sent once more, the other way.
   */
  async function ask(options: LanguageModelV3CallOptions, stream: boolean): Promise<Answer> {
    if (hasReasoningContent(options.prompt)) known.reasoning_content ??= true;
    const dialect: Dialect = { reasoning_content: false, stream_options: true, ...known };
    const sendIn = (it: Dialect) => send(requestBody(modelId, { ...options, stream }, it), options.abortSignal);
    try {
      return await sendIn(dialect);
    } catch (error) {
      const corrections = correctionsFor(error, dialect);
      if (!corrections) throw error;
      const answer = await sendIn({ ...dialect, ...corrections });
      Object.assign(known, corrections);
      return answer;
    }
  }

  async function send(body: string, signal: AbortSignal | undefined): Promise<Answer> {
    const answer = await post({ url, headers, body, signal }, server.fetch);
    if (answer.status < 300) return answer;
    const responseBody = await answer.body.text().catch(() => "");
    const message = errorMessageIn(responseBody) ?? `the model's server answered ${answer.status}`;
    const response = { statusCode: answer.status, responseHeaders: answer.headers, responseBody };
    throw new APICallError({ message, url, requestBodyValues: body, ...response });
  }

  return {
    doGenerate: async (options) => readWhole(await (await ask(options, false)).body.text()),
    async doStream(options) {
      const answer = await ask(options, true);
      return { stream: streamOf<LanguageModelV3StreamPart>(answer, (emit) => readEvents(answer, emit)) };
    },
  };
}

/** The opposite of what was sent, for each field that a refusal names. Undefined if it names none. */
function correctionsFor(error: unknown, sent: Dialect): Partial<Dialect> | undefined {
  const isBadRequest = APICallError.isInstance(error) && (error.statusCode === 400 || error.statusCode === 422);
  if (!isBadRequest) return undefined;
  const named = Object.entries(sent).filter(([field]) => error.responseBody?.includes(field));
  return named.length > 0 ? Object.fromEntries(named.map(([field, wasSent]) => [field, !wasSent])) : undefined;
}

async function readEvents(answer: Answer, emit: (part: LanguageModelV3StreamPart) => void): Promise<void> {
  const reader = new ReplyReader(emit);
  /** The body so far, for as long as it holds no event. */
  let plainBody: string | undefined = "";
  const parser = createParser({
    onEvent({ data }) {
      plainBody = undefined;
      if (data !== "" && data !== "[DONE]") reader.read(data);
    },
  });
  const decoder = new StringDecoder();
  await answer.body.read((piece) => {
    const text = decoder.write(piece);
    if (plainBody !== undefined) plainBody += text;
    parser.feed(text);
  });
  // Some servers leave out the blank line after their last event, and some answer whole although asked for a stream.
  parser.feed("\n\n");
  if (plainBody !== undefined) reader.read(plainBody);
  emit({ type: "finish", ...reader.end() });
}
