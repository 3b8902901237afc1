// What is read of a request. The client sends its whole history, and all of it but the last message is ignored.
import { limitedTo } from "../base/limited.ts";
import { GuichetError } from "../runtime/index.ts";

const MAX_BODY_BYTES = 4_000_000;
const ID = /^[!-~]{1,200}$/;

/** A message from the user, or their answer to a recap. */
export type Input = { key: string; text: string } | { approval: string; approved: boolean };

export async function readPost(request: Request): Promise<{ chat: string; input: Input }> {
  const { id, messages } = fieldsOf(await readJson(request));
  const chat = checkedId(id, "the chat's id");
  const last = fieldsOf(Array.isArray(messages) ? messages.at(-1) : undefined);
  if (!Array.isArray(last.parts)) throw badInput("`messages` must be a list that ends with a message that has `parts`");
  const parts = last.parts.map(fieldsOf);
  if (last.role === "user")
    return { chat, input: { key: checkedId(last.id, "the message's id"), text: textIn(parts) } };
  if (last.role === "assistant") return { chat, input: answerIn(parts) };
  throw badInput("the last message must be the user's, or the assistant's with an answer to a recap");
}

export function checkedId(id: unknown, name: string): string {
  if (typeof id === "string" && ID.test(id)) return id;
  throw badInput(`${name} must have 1 to 200 ASCII characters, with no space`);
}

async function readJson(request: Request): Promise<unknown> {
  // A form on another site can post with the user's cookies, but cannot send this type.
  const mediaType = request.headers.get("content-type")?.split(";")[0]?.trim().toLowerCase();
  if (mediaType !== "application/json")
    throw new GuichetError("unsupported_type", "send the body with Content-Type: application/json");

  const body = limitedTo(MAX_BODY_BYTES, new Response(request.body));
  try {
    return JSON.parse(await body.text());
  } catch (error) {
    if (error instanceof RangeError) throw new GuichetError("too_large", `the body is over ${MAX_BODY_BYTES} bytes`);
    throw badInput("the body is not JSON");
  }
}

function textIn(parts: Record<string, unknown>[]): string {
  if (parts.some(({ type }) => type === "file"))
    throw new GuichetError("unsupported_type", "this chat takes no files: send the message as text alone");
  const texts = parts.filter(({ type }) => type === "text").map(({ text }) => text);
  if (texts.some((text) => typeof text !== "string")) throw badInput("a text part must have a `text`");
  return texts.join("\n");
}

/** One recap waits at a time, so there is one answer. */
function answerIn(parts: Record<string, unknown>[]): Input {
  const { id, approved } = fieldsOf(parts.findLast(({ state }) => state === "approval-responded")?.approval);
  if (typeof approved !== "boolean") throw badInput("the last message is the assistant's, and answers no recap");
  return { approval: checkedId(id, "the approval's id"), approved };
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && !Array.isArray(value) ? { ...value } : {};
}

function badInput(message: string): GuichetError {
  return new GuichetError("bad_input", message);
}
