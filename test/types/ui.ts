// What `identify` must give, and what a page knows of its messages.
import { type AbstractChat, lastAssistantMessageIsCompleteWithApprovalResponses, type UIMessage } from "ai";
import { agentTool, createRuntime, defineAgent, memoryStore, toolsFor } from "guichet";
import { type ChatMessage, chatHandler } from "guichet/ui";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const seats = toolsFor<{ seats: number }, { tenant: string }>().defineRead({
  name: "seats",
  description: "The seats.",
  input: z.object({}),
  run: (_, { data, context }) => `${context.tenant}: ${data.seats}`,
});
const agent = defineAgent({ name: "billing", instructions: "Help.", tools: [seats] });
const runtime = createRuntime({ agents: [agent], store: memoryStore({ seats: 1 }) });

const handler = chatHandler(runtime, {
  identify: async ({ headers }) =>
    headers.has("cookie") ? { user: "ann", context: { tenant: "acme" }, agent, language: "de" } : null,
  show: [seats],
});
expectTypeOf(handler).toEqualTypeOf<(request: Request) => Promise<Response>>();

// @ts-expect-error The tools need a context.
chatHandler(runtime, { identify: () => ({ user: "ann" }) });
// @ts-expect-error It must be theirs.
chatHandler(runtime, { identify: () => ({ user: "ann", context: { tenant: 1 } }) });

const plain = createRuntime({ agents: [defineAgent({ name: "plain", instructions: "Help.", tools: [] })] });
chatHandler(plain, { identify: () => ({ user: null }) });
chatHandler(plain, { identify: () => ({ user: null, context: { guest: "a cookie" } }) });
// @ts-expect-error A guest is null, so that a missing user is never taken for one.
chatHandler(plain, { identify: () => ({ user: undefined }) });

const subAgent = agentTool(agent, { description: "Billing.", input: z.object({}) });
// @ts-expect-error A sub-agent's work cannot be shown.
chatHandler(runtime, { identify: () => null, show: [subAgent] });

expectTypeOf<ChatMessage>().toExtend<UIMessage>();

declare const chat: AbstractChat<ChatMessage>;
await chat.sendMessage({ text: "Hello" });
lastAssistantMessageIsCompleteWithApprovalResponses(chat);
for (const part of chat.lastMessage?.parts ?? []) {
  if (part.type !== "tool-recap") continue;
  expectTypeOf(part.input.total).toEqualTypeOf<string | undefined>();
  if (part.state === "approval-requested") await chat.addToolApprovalResponse({ id: part.approval.id, approved: true });
}
