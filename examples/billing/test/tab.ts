import assert from "node:assert/strict";
import { AbstractChat, type ChatState, DefaultChatTransport } from "ai";
import type { ChatMessage } from "guichet-runtime/ui";

/** A browser tab: the client behind `useChat`, with a plain object in place of React's state. */
export class Tab extends AbstractChat<ChatMessage> {
  /** Each text that the last message has had, as it was streamed. */
  readonly drafts: Set<string>;

  constructor(api: string, user: string, id: string, messages: ChatMessage[]) {
    const drafts = new Set<string>();
    const state: ChatState<ChatMessage> = {
      status: "ready",
      error: undefined,
      messages,
      snapshot: (value) => structuredClone(value),
      pushMessage: (message) => state.replaceMessage(state.messages.length, message),
      popMessage: () => state.messages.pop(),
      replaceMessage(index, message) {
        state.messages[index] = structuredClone(message);
        drafts.add(textOf(message));
      },
    };
    super({ id, state, transport: new DefaultChatTransport({ api, headers: { "x-demo-user": user } }) });
    this.drafts = drafts;
  }

  get text() {
    return textOf(this.lastMessage);
  }

  get recap() {
    return this.lastMessage?.parts.findLast((part) => part.type === "tool-recap");
  }

  async confirm() {
    assert.ok(this.recap, `There is no recap to confirm in: ${this.text}`);
    await this.addToolApprovalResponse({ id: this.recap.toolCallId, approved: true });
    await this.sendMessage();
  }
}

function textOf(message: ChatMessage | undefined) {
  return (message?.parts ?? []).map((part) => (part.type === "text" ? part.text : "")).join("");
}
