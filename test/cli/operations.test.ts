// The real command, with a model, a webhook receiver and a collector on loopback.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { webhooksModule } from "../../src/modules/webhooks/index.ts";
import { commandInFolder } from "../support/command.ts";
import { scratchFolder } from "../support/database.ts";
import { deskOn } from "../support/desk.ts";
import { loopback } from "../support/loopback.ts";
import { serveProcess } from "../support/process.ts";
import { ADMIN_TOKEN, clientOf, SECRET } from "../support/server.ts";
import { books, connectTo, demoShop, load } from "../support/shop.ts";

const KEY = "sk-MARKED-key";
const WEBHOOK_SECRET = `whsec_${"MARKED".repeat(6)}`;
const patiently = { timeout: 30_000 };

/** The model does as the last message says, and `held` keeps the answers that it was asked to hold back. */
async function shopFolder() {
  const folder = scratchFolder();
  const store = await connectTo(join(folder, "guichet.db"));
  await load(store, demoShop());
  const held = [];
  const model = await loopback(({ body, headers }, response) => {
    const answer = (status, json) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(json));
    const reply = (message) => answer(200, { choices: [{ message, finish_reason: "stop" }], usage });
    const usage = { prompt_tokens: 700, completion_tokens: 30 };
    // A recap and a receipt are joined to the start of the next message.
    const content = JSON.parse(body).messages.at(-1).content.split("\n\n").at(-1);
    const refund = { name: "process_refund", arguments: '{"order_id":"0100","amount":5,"reason":"MARKED"}' };
    if (content.includes("hold")) held.push(() => reply({ content: "Here I am." }));
    else if (content.includes("refund")) reply({ tool_calls: [{ id: "c1", function: refund }] });
    else answer(400, { error: { message: `${headers.authorization} cannot say\n    at ${content} (/a.js:1:1)` } });
  });
  const settings = {
    GUICHET_SECRET: SECRET,
    GUICHET_ADMIN_TOKEN: ADMIN_TOKEN,
    GUICHET_MODEL: "compatible:test",
    GUICHET_MODEL_URL: `${model.origin}/v1`,
    GUICHET_MODEL_KEY: KEY,
  };
  return {
    folder,
    store,
    held,
    async serve(more) {
      const server = await serveProcess({ ...settings, ...more }, folder);
      return { ...server, ...clientOf(server.origin) };
    },
    async webhook(handle) {
      writeFileSync(join(folder, "guichet.yaml"), "webhooks: { erp: {} }");
      const { origin } = await loopback(handle);
      return { GUICHET_WEBHOOK_ERP_URL: `${origin}/MARKED`, GUICHET_WEBHOOK_ERP_SECRET: WEBHOOK_SECRET };
    },
  };
}

async function refund(server) {
  const chat = await server.talk("C001");
  await chat.confirm(await chat.send("A refund, MARKED"));
  return chat;
}

test("SIGTERM ends the server before SIGKILL would, whatever hangs, and loses nothing", async () => {
  const shop = await shopFolder();
  const deliveries = [];
  const server = await shop.serve(await shop.webhook(({ headers }) => deliveries.push(headers["webhook-id"])));
  await refund(server);
  const [quick, stuck] = [await server.talk("C001"), await server.talk("C002")];
  const turns = [quick.send("hold on")];
  await expect.poll(() => shop.held.length, patiently).toBe(1);
  turns.push(stuck.send("hold for ever"));
  const feed = quick.get("/events").catch(() => "cut");
  await expect.poll(() => [shop.held.length, deliveries.length], patiently).toEqual([2, 1]);

  // As a platform does.
  const kill = setTimeout(() => server.child.kill("SIGKILL"), 10_000);
  const exit = server.stop().finally(() => clearTimeout(kill));
  await expect.poll(server.logged, patiently).toContain("stopping");
  await expect(server.http("GET", "/healthz").then(({ status }) => status, String)).resolves.not.toBe(200);
  shop.held[0]();
  const [answered, interrupted] = await Promise.all(turns);
  expect([answered.reply, await feed, await exit]).toEqual(["Here I am.", "cut", [0, null]]);

  expect((await books(shop.store)).order("0100").refunded).toBe("5.00");
  const said = (await shop.store.read(stuck.id))
    .filter(({ type }) => type !== "noted")
    .flatMap(({ text }) => text ?? []);
  expect(said).toEqual(["hold for ever", interrupted.reply]);
  expect(await deliveredNext(shop.store)).toEqual(deliveries);
});

/** The events that another server delivers, once the claims of the one that stopped have lapsed. */
async function deliveredNext(store) {
  const ids = [];
  const modules = [webhooksModule({}, { send: async (_, { id }) => void ids.push(id) })];
  await (await deskOn(store, { modules, now: () => Date.now() + 30_000 })).outbox.drain();
  return ids;
}

test("the log has a JSON line for each request and each failure, and no secret or customer's word", async () => {
  const shop = await shopFolder();
  const server = await shop.serve(await shop.webhook((_, response) => response.writeHead(500).end("MARKED")));
  const chat = await refund(server);
  await chat.send("The provider will quote this: MARKED");
  await server.admin("GET", "/customers/MARKED@example.com?search=MARKED");
  await server.http("GET", "/MARKED", { token: "MARKED" });
  await server.http("GET", "/healthz");
  await expect.poll(server.logged, patiently).toContain("answered 500");

  const database = new Sqlite(join(shop.folder, "guichet.db"));
  onTestFinished(() => void database.close());
  database.exec("create trigger quote before insert on events begin select raise(abort, new.body); end");
  expect((await chat.post("/messages", { text: "The database will quote this: MARKED" })).status).toBe(500);
  // A response that fails part-way is reported by the HTTP library, and not by a route.
  database.exec("update order_versions set record = 'MARKED'");
  await server.admin("GET", "/export").catch(() => {});
  await server.stop();

  for (const secret of ["MARKED", SECRET, ADMIN_TOKEN, chat.token]) expect(server.logged()).not.toContain(secret);
  const lines = server.logged().trim().split("\n").map(JSON.parse);
  const requests = lines.filter(({ message }) => message === "request");
  expect(requests.map(({ status }) => status).slice(0, -1)).toEqual([201, 200, 200, 200, 200, 404, 500]);
  expect(requests[1]).toMatchObject({
    severity: "INFO",
    route: "/v1/conversations/:id/messages",
    conversation: chat.id,
  });
  const errors = lines.flatMap(({ err }) => err ?? []);
  expect(errors).toContainEqual(expect.objectContaining({ type: "AI_APICallError", statusCode: 400 }));
  expect(errors).toContainEqual(expect.objectContaining({ type: "SyntaxError" }));
  const stack = expect.arrayContaining([expect.stringMatching(/^at /)]);
  expect(errors).toContainEqual(expect.objectContaining({ code: "SQLITE_CONSTRAINT_TRIGGER", stack }));
});

test("the standard variables send spans and metrics to a collector, the last ones as the server stops", async () => {
  const posts = { "/v1/traces": [], "/v1/metrics": [] };
  const collector = await loopback(({ url, headers, body }, response) => {
    posts[url].push({ headers, body: String(body) });
    response.end();
  });
  const server = await (await shopFolder()).serve({
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.origin,
    OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: "http/json",
    OTEL_EXPORTER_OTLP_HEADERS: "x-team=coffee",
    OTEL_SERVICE_NAME: "help-desk",
    GUICHET_LOG_LEVEL: "error",
  });
  const traceId = "0123456789abcdef0123456789abcdef";
  const traceparent = `00-${traceId}-0123456789abcdef-01`;
  await (await server.talk("C001")).post("/messages", { text: "A refund, MARKED" }, { traceparent });
  expect([await server.stop(), server.logged()]).toEqual([[0, null], ""]);

  const spans = posts["/v1/traces"]
    .flatMap(({ body }) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans)
    .filter((span) => span.traceId === traceId);
  const parentOf = (span) => spans.find(({ spanId }) => spanId === span.parentSpanId)?.name;
  expect(Object.fromEntries(spans.map((span) => [span.name, parentOf(span)]))).toEqual({
    "POST /v1/conversations/:id/messages": undefined,
    "invoke_agent assistant": "POST /v1/conversations/:id/messages",
    "chat test": "invoke_agent assistant",
    "execute_tool process_refund": "invoke_agent assistant",
  });
  const [{ headers, body }] = posts["/v1/metrics"];
  expect(headers).toMatchObject({ "content-type": "application/x-protobuf", "x-team": "coffee" });
  for (const name of ["help-desk", "gen_ai.client.token.usage", "http.server.request.duration"])
    expect(body).toContain(name);
  expect(JSON.stringify(posts)).not.toContain("MARKED");
});

test.each([
  [{ K_SERVICE: "guichet", GUICHET_DB: "shop.db" }, /Cloud Run.*postgres:\/\//],
  [{ GUICHET_LOG_LEVEL: "loud" }, /GUICHET_LOG_LEVEL/],
  [{ OTEL_TRACES_EXPORTER: "otlp", OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }, /http\/protobuf/],
])("it does not start with %j", async (env, cause) => {
  const { folder, guichet } = commandInFolder();
  expect(await guichet(["serve"], { env })).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
  expect(readdirSync(folder)).toEqual([]);
});
