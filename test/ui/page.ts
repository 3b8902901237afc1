// The bank behind `chatHandler` on a real server, and the AI SDK's own client as a page would use it.
import { once } from "node:events";
import { serve } from "@hono/node-server";
import {
  AbstractChat,
  DefaultChatTransport,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  validateUIMessages,
} from "ai";
import { chatHandler } from "guichet/ui";
import { expect, onTestFinished, vi } from "vitest";
import { testBank } from "../support/bank.ts";

/** The test's stand-in for a sign-in. */
function identify({ headers }) {
  const user = headers.get("x-user");
  return user ? { user: user === "guest" ? null : user, context: { branch: headers.get("x-branch") } } : null;
}

/** What `useChat` keeps in React's state. */
class Chat extends AbstractChat {
  constructor({ messages, ...options }) {
    const state = {
      status: "ready",
      messages,
      snapshot: structuredClone,
      pushMessage: (message) => state.messages.push(structuredClone(message)),
      replaceMessage: (index, message) => state.messages.splice(index, 1, structuredClone(message)),
    };
    super({ ...options, state });
  }
}

export async function testSite({ show = [], ...bankOptions } = {}) {
  const bank = testBank(bankOptions);
  const handler = chatHandler(bank.runtime, { identify, show, onError: (error) => bank.errors.push(error) });
  const requests = [];
  const handle = (request) => {
    requests.push(request);
    return handler(request);
  };
  const server = serve({ fetch: handle, port: 0, hostname: "127.0.0.1", overrideGlobalObjects: false });
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const api = `http://127.0.0.1:${server.address().port}/api/chat`;

  /** Opens a tab, which loads the stored history. */
  async function tab({ id = "chat-1", user = "ann", branch = "north" } = {}) {
    const headers = { "x-user": user, "x-branch": branch };
    const stored = async () => (await fetch(`${api}?id=${id}`, { headers })).json();
    const messages = await stored();
    if (messages.length > 0) await validateUIMessages({ messages });
    const counts = { posted: 0, finished: 0 };
    const counting = (url, request) => {
      if (request.method === "POST") counts.posted++;
      return fetch(url, request);
    };
    const chat = new Chat({
      id,
      messages,
      transport: new DefaultChatTransport({ api, headers, fetch: counting }),
      sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
      onFinish: () => counts.finished++,
    });
    const recap = () => chat.lastMessage.parts.findLast(({ type }) => type === "tool-recap");
    return Object.assign(chat, {
      stored,
      recap,
      /** The last message, a line for each part. */
      last: () => linesOf(chat.lastMessage),
      standing: () => chat.lastMessage.metadata?.state,
      conversation: () => bank.runtime.open({ user, context: { branch }, key: id }),
      async ask(text, ...steps) {
        bank.model.play(...steps);
        await chat.sendMessage({ text });
        expect(chat.error).toBeUndefined();
      },
      /** Presses a button of the last recap, which must lead to one request and no more. */
      async press(approved, times = 1) {
        const [{ approval }, before] = [recap(), counts.posted];
        await Promise.all(Array.from({ length: times }, () => chat.addToolApprovalResponse({ ...approval, approved })));
        await until(() => expect(counts.finished).toBeGreaterThan(before));
        expect(chat.error).toBeUndefined();
        expect(lastAssistantMessageIsCompleteWithApprovalResponses(chat)).toBe(false);
        expect(counts.posted).toBe(before + 1);
      },
      /** What a reload shows must be what was streamed. */
      async expectStored() {
        expect(contentOf(await stored())).toEqual(contentOf(chat.messages));
      },
    });
  }

  const post = (body, headers = {}) =>
    fetch(api, {
      method: "POST",
      headers: { "content-type": "application/json", "x-user": "ann", "x-branch": "north", ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
  return { ...bank, api, requests, tab, post };
}

export const until = (check) => vi.waitFor(check, { interval: 2, timeout: 20_000 });

export const userSays = (text, id = "m1") => ({ id, role: "user", parts: [{ type: "text", text }] });

const isWithdrawn = (part) => part.providerMetadata?.guichet.withdrawn;

export function linesOf({ parts }) {
  return parts.map((part) => {
    if (part.type === "text") return isWithdrawn(part) ? `withdrawn: ${part.text}` : part.text.split("\n")[0];
    return `${part.toolName ?? "recap"}: ${part.errorText ?? part.output?.status ?? part.state}`;
  });
}

function contentOf(messages) {
  return messages.map(({ id, role, parts }) => ({
    id,
    role,
    parts: parts.filter((part) => !isWithdrawn(part)).map(({ approval, providerExecuted, ...part }) => part),
  }));
}
