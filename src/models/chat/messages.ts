// The history as Chat Completions messages, in a form that the strictest chat templates accept.
import { hash } from "node:crypto";
import {
  type LanguageModelV3FilePart,
  type LanguageModelV3Message,
  type LanguageModelV3TextPart,
  type LanguageModelV3ToolResultOutput,
  UnsupportedFunctionalityError,
} from "@ai-sdk/provider";

/** Where a server puts reasoning: in one of two fields of the message, or among the parts of its content. */
export type ReasoningField = "reasoning_content" | "reasoning" | "thinking";

/**
 * The assistant's turn where code answered in its place, as with a recap. Mistral refuses an empty message, and the
 * recap itself would teach the model to write recaps.
 */
export const NO_REPLY = "[no reply]";

const CALL_ID_CHARS = 9;

type AssistantParts = Extract<LanguageModelV3Message, { role: "assistant" }>["content"];
type AssistantPart = AssistantParts[number];
type UserPart = { type: "text"; text: string } | { type: "image_url"; image_url: { url: string } };
type WireMessage =
  | { role: "system"; content: string }
  | { role: "user"; content: string | UserPart[] }
  | { role: "tool"; tool_call_id: string; content: string }
  | {
      role: "assistant";
      content: string | object[] | null;
      reasoning_content?: string;
      reasoning?: string;
      tool_calls?: object[];
    };

/**
 * User and assistant take turns, calls and results aside. No message depends on what the assistant says later, so the
 * start of the prompt stays the same from one request to the next.
 */
export function wireMessages(prompt: LanguageModelV3Message[], withReasoningContent: boolean): WireMessage[] {
  const messages: WireMessage[] = [];
  const addAssistant = (parts: AssistantParts) => messages.push(wireAssistant(parts, withReasoningContent));

  function addUser(parts: UserPart[]): void {
    const last = messages.at(-1);
    if (last?.role === "tool") addAssistant([{ type: "text", text: NO_REPLY }]);
    if (last?.role === "user") last.content = userContent([...partsIn(last.content), ...parts]);
    else messages.push({ role: "user", content: userContent(parts) });
  }

  for (const { role, content } of prompt) {
    if (role === "system") messages.push({ role, content });
    if (role === "user") addUser(content.map(wireUserPart));
    if (role === "assistant") addAssistant(content);
    if (role !== "tool") continue;
    for (const part of content) {
      if (part.type === "tool-result")
        messages.push({ role, tool_call_id: wireId(part.toolCallId), content: resultText(part.output) });
    }
  }
  return messages;
}

export function hasReasoningContent(prompt: LanguageModelV3Message[]): boolean {
  return prompt.some(
    ({ role, content }) => role === "assistant" && content.some((part) => fieldOf(part) === "reasoning_content"),
  );
}

/** Undefined for reasoning that was stored without the name of its field. */
function fieldOf(part: AssistantPart): unknown {
  return part.providerOptions?.compatible?.reasoningField;
}

/** Reasoning goes back in the field that it came in, and Gemini's signatures go back on their calls. */
function wireAssistant(parts: AssistantParts, withReasoningContent: boolean): WireMessage {
  const text = parts.map((part) => (part.type === "text" ? part.text : "")).join("");
  // Most of a long history is such messages.
  if (!withReasoningContent && parts.every(({ type }) => type === "text")) return { role: "assistant", content: text };
  const reasoningIn = (field: ReasoningField | undefined) =>
    parts.map((part) => (part.type === "reasoning" && fieldOf(part) === field ? part.text : "")).join("");
  const calls = parts.filter((part) => part.type === "tool-call").map(wireCall);

  const thinking = reasoningIn("thinking");
  const plainContent = calls.length > 0 && text === "" ? null : text;
  return {
    role: "assistant",
    content: thinking ? [{ type: "thinking", thinking: textParts(thinking) }, ...textParts(text)] : plainContent,
    // DeepSeek wants this field on every message of the assistant, even where it is empty.
    reasoning_content: withReasoningContent ? reasoningIn("reasoning_content") || reasoningIn(undefined) : undefined,
    reasoning: reasoningIn("reasoning") || undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
}

function textParts(text: string): object[] {
  return text === "" ? [] : [{ type: "text", text }];
}

function wireCall(call: Extract<AssistantPart, { type: "tool-call" }>): object {
  const thought_signature = call.providerOptions?.compatible?.thoughtSignature;
  return {
    id: wireId(call.toolCallId),
    type: "function",
    function: { name: call.toolName, arguments: JSON.stringify(call.input) },
    extra_content: thought_signature && { google: { thought_signature } },
  };
}

/** Mistral takes only ids of nine letters or digits. Any other is replaced by a hash, the same in every request. */
function wireId(id: string): string {
  if (id.length === CALL_ID_CHARS && /^[a-z\d]+$/i.test(id)) return id;
  return hash("sha256", id, "base64").replace(/\W/g, "").slice(0, CALL_ID_CHARS);
}

function wireUserPart(part: LanguageModelV3TextPart | LanguageModelV3FilePart): UserPart {
  if (part.type === "text") return { type: "text", text: part.text };
  const { mediaType, data } = part;
  if (!mediaType.startsWith("image/") || !(data instanceof Uint8Array))
    throw new UnsupportedFunctionalityError({ functionality: "a file other than an image's bytes" });
  return { type: "image_url", image_url: { url: `data:${mediaType};base64,${Buffer.from(data).toString("base64")}` } };
}

/** Many servers take only plain text, so a list of parts is sent only where there is an image. */
function userContent(parts: UserPart[]): string | UserPart[] {
  return parts.every((part) => part.type === "text") ? parts.map(({ text }) => text).join("\n\n") : parts;
}

function partsIn(content: string | UserPart[]): UserPart[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

function resultText(output: LanguageModelV3ToolResultOutput): string {
  if (output.type === "execution-denied") return output.reason ?? "denied";
  return output.type === "text" || output.type === "error-text" ? output.value : JSON.stringify(output.value);
}
