// A Chat Completions server that plays the assistant's part. A streamed reply is one chunk.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export const USUAL_MODEL_MS = 200;

export async function startModel() {
  let replies = 0;
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const start = performance.now();
    const { messages, stream } = JSON.parse(body);
    const message = { role: "assistant", ...replyTo(messages, `call_${replies++}`) };
    const finish_reason = message.tool_calls ? "tool_calls" : "stop";
    const choices = [{ index: 0, [stream ? "delta" : "message"]: message, finish_reason }];
    const usage = { prompt_tokens: body.length >> 2, completion_tokens: 20 };
    if (model.delayMs > 0) await sleep(model.delayMs);
    model.calls.get(/I am (C\d+)\./.exec(body)?.[1])?.push(performance.now() - start);
    const reply = JSON.stringify({ model: "scripted", choices, usage });
    if (stream) response.setHeader("content-type", "text/event-stream").end(`data: ${reply}\n\ndata: [DONE]\n\n`);
    else response.setHeader("content-type", "application/json").end(reply);
  });
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");
  server.keepAliveTimeout = 60_000;
  const model = {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    delayMs: 0,
    /** For each customer who has a list here, how long each call was held. */
    calls: new Map(),
    stop: () => server.close().closeAllConnections(),
  };
  return model;
}

function replyTo(messages, id) {
  const call = (name, args) => ({
    tool_calls: [{ index: 0, id, type: "function", function: { name, arguments: JSON.stringify(args) } }],
  });
  const { role, content } = messages.at(-1);
  if (role === "tool") {
    const { products: [best] = [], order_id, status } = JSON.parse(content);
    return { content: best ? `The ${best.name} costs €${best.price}.` : `Order ${order_id} is ${status}.` };
  }
  const [, query] = /Do you sell any (.+)\?/.exec(JSON.stringify(content)) ?? [];
  const [, asks, order_id] = /(Where is|refund €5 of) order (\d+)/.exec(JSON.stringify(content)) ?? [];
  if (query) return call("search_products", { query });
  if (asks === "Where is") return call("lookup_order", { order_id });
  return asks ? call("process_refund", { order_id, amount: 5 }) : { content: "You are welcome." };
}
