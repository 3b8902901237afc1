// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are guichet.yaml's placeholders
import { createRequire } from "node:module";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { listen } from "../mcp/support.ts";
import { startedDesk } from "./support.ts";

const REFERENCE = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
const properties = { customer: { type: "string" }, months: { type: "integer" } };
const inputSchema = { type: "object", properties, required: ["customer"], additionalProperties: true };
const bind = { customer: "${customer.id}" };

async function crm() {
  const calls = [];
  const handler = createMcpHandler(({ requestInfo }) => {
    const server = new Server({ name: "crm", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", () => ({
      tools: ["points", "pause", "delete_all"].map((name) => ({ name, inputSchema })),
    }));
    server.setRequestHandler("tools/call", ({ params }) => {
      calls.push([params.name, params.arguments, requestInfo.headers.get("x-key")]);
      return { content: [{ type: "text", text: "fine" }] };
    });
    return server;
  });
  return { calls, url: await listen((request) => handler.fetch(request)) };
}

const deskWith = (server) => startedDesk({ config: { mcp_servers: { crm: server } }, env: { KEY: "the-key" } });

test("only the listed tools are offered, and the customer's id is ours to fill in", async () => {
  const { calls, url } = await crm();
  const tools = { points: { kind: "read", bind }, pause: { kind: "action", bind, approval: "Staff see every pause" } };
  const { talk, outcomeIn, admin } = await deskWith({ url, headers: { "x-key": "${env.KEY}" }, tools });
  const chat = await talk("C001");
  for (const [tool, args, code] of [
    ["crm_points", { customer: "C002" }, "invalid_arguments"],
    ["crm_delete_all", {}, "unknown_tool"],
    ["crm_points", {}, undefined],
  ]) {
    await chat.send("Please", call(tool, args), say("There."));
    expect((await outcomeIn(chat)).code).toBe(code);
  }
  const recap = await chat.send("Pause", call("crm_pause", { months: 2 }));
  await chat.confirm(recap);
  expect(calls).toEqual([["points", { customer: "C001" }, "the-key"]]);
  await admin("POST", `/approvals/${recap.proposal.id}/approve`);
  expect(calls[1]).toEqual(["pause", { customer: "C001", months: 2 }, "the-key"]);
});

test("a program is started with the variables that it is given, and guests may use a read that allows them", async () => {
  const tools = { "get-env": { kind: "read", guests: true } };
  const { talk, outcomeIn } = await deskWith({
    command: process.execPath,
    args: [REFERENCE],
    env: { GIVEN: "${env.KEY}" },
    tools,
  });
  const chat = await talk();
  await chat.send("Please", call("crm_get-env", {}), say("There."));
  expect((await outcomeIn(chat)).output).toContain("the-key");
});

test("an action can have a recap and a receipt of the shop's own, and its arguments are still shown", async () => {
  const pause = { kind: "action", bind, recap: "Pause your boxes.", receipt: "They are paused." };
  const chat = await (await deskWith({ url: (await crm()).url, tools: { pause } })).talk("C001");
  const recap = await chat.send("Pause", call("crm_pause", { months: 2 }));
  expect(recap.proposal.summary).toBe("Pause your boxes.\n- months: 2");
  expect((await chat.confirm(recap)).reply).toContain(pause.receipt);
});

test("a server that quotes our secret in its refusal does not get it printed", async () => {
  const url = await listen(({ headers }) => new Response(`bad key ${headers.get("x-key")}`, { status: 400 }));
  const server = { url, headers: { "x-key": "${env.KEY}" }, tools: { points: { kind: "read", bind } } };
  const { message } = await deskWith(server).catch((error) => error);
  expect([message.includes("bad key"), message.includes("the-key")]).toEqual([true, false]);
});

test("a redirect is not followed", async () => {
  const { url: target } = await crm();
  const url = await listen(() => Response.redirect(target, 307));
  await expect(deskWith({ url, tools: { points: { kind: "read", bind } } })).rejects.toThrow(
    "cannot mount the MCP server crm",
  );
});

test.each([
  [{ points: { kind: "read" } }, "customer.id"],
  [{ points: { kind: "read", bind: { client: "${customer.id}" } } }, "no argument client"],
  [{ point: { kind: "read", bind } }, "points, pause, delete_all"],
])("the tools %j stop the start", async (tools, cause) => {
  await expect(deskWith({ url: (await crm()).url, tools })).rejects.toThrow(cause);
});
