// A Chat Completions server on loopback that refuses what one vendor's server refuses.
import { loopback } from "./loopback.ts";

const fromAssistant = (messages) => messages.filter(({ role }) => role === "assistant");
const has = (messages, field) => messages.some((message) => field in message);

/** `think` puts reasoning in a reply, and `objection` says why a request is refused, if it is. */
export const VENDORS = {
  groq: {
    think: (message, reasoning) => ({ ...message, reasoning }),
    objection: ({ messages }) => has(messages, "reasoning_content") && "property 'reasoning_content' is unsupported",
  },
  deepseek: {
    think: (message, reasoning_content) => ({ ...message, reasoning_content }),
    objection: ({ messages }) =>
      fromAssistant(messages).some(({ reasoning_content }) => typeof reasoning_content !== "string") &&
      "reasoning_content must be passed back",
  },
  mistral: {
    think: ({ content, ...message }, text) => ({
      ...message,
      content: [
        { type: "thinking", thinking: [{ type: "text", text }] },
        { type: "text", text: content ?? "" },
      ],
    }),
    objection({ messages }) {
      const speakers = messages.filter(({ role, tool_calls }) => role !== "tool" && !tool_calls);
      const ids = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
      if (!/^s?(ua)*u$/.test(speakers.map(({ role }) => role[0]).join(""))) return "roles must alternate";
      if (
        messages
          .map(({ role }) => role[0])
          .join("")
          .includes("tu")
      )
        return "a user follows a tool";
      if (fromAssistant(messages).some((it) => !it.content && !it.tool_calls)) return "an assistant message is empty";
      if (ids.some((id) => !/^[a-zA-Z\d]{9}$/.test(id))) return "a call id must have 9 letters or digits";
      if (String(ids) !== String(messages.flatMap(({ tool_call_id = [] }) => tool_call_id))) return "unpaired calls";
      return (has(messages, "reasoning_content") || has(messages, "reasoning")) && "extra inputs are not permitted";
    },
  },
};

/** Replies as `play` was last told to, with `{ text }` or `{ tool, args }`. It reasons "Hm." unless a step says otherwise. */
export async function chatServer({ think = (message) => message, objection = () => false } = {}) {
  const [accepted, refused, steps] = [[], [], []];
  const { origin } = await loopback((request, response) => {
    const body = JSON.parse(request.body);
    const message = objection(body, request.headers);
    if (message) {
      refused.push(message);
      return response.writeHead(400).end(JSON.stringify({ object: "error", message }));
    }
    accepted.push(body);
    const { text, tool, args = {}, reasoning = "Hm.", finish = "stop" } = steps.shift() ?? { text: "Bye." };
    const call = { id: `call_${accepted.length}`, function: { name: tool, arguments: JSON.stringify(args) } };
    const reply = think({ content: text, tool_calls: tool && [call] }, reasoning);
    const json = JSON.stringify({ choices: [{ [body.stream ? "delta" : "message"]: reply, finish_reason: finish }] });
    response.end(body.stream ? `data: ${json}\n\n` : json);
  });
  return { url: `${origin}/v1`, accepted, refused, play: (...next) => steps.splice(0, steps.length, ...next) };
}
