import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { z } from "zod";

export type Reply = string | { tool: string; args: object };

const Request = z.object({ tools: z.array(z.object({ function: z.object({ name: z.string() }) })) });

/** A Chat Completions server that streams the replies it is given, and records which tools it was offered. */
export async function startModel() {
  const replies: Reply[] = [];
  const offers: string[][] = [];
  const server = createServer(async (request, response) => {
    offers.push(Request.parse(await json(request)).tools.map((tool) => tool.function.name));
    const reply = replies.shift();
    if (reply === undefined) return response.writeHead(400).end("The test gave the model no reply.");
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const choice of choicesOf(reply)) response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
    response.end("data: [DONE]\n\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = z.object({ port: z.number() }).parse(server.address());
  return { url: `http://127.0.0.1:${port}/v1`, replies, offers, close: () => server.close() };
}

function choicesOf(reply: Reply) {
  if (typeof reply === "string") {
    return [...reply.split(/(?= )/).map((content) => ({ delta: { content } })), { delta: {}, finish_reason: "stop" }];
  }
  const call = { index: 0, id: randomUUID(), function: { name: reply.tool, arguments: JSON.stringify(reply.args) } };
  return [{ delta: { tool_calls: [call] }, finish_reason: "tool_calls" }];
}
