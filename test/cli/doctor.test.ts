import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chatServer, VENDORS } from "../support/chat-server.ts";
import { commandInFolder } from "../support/command.ts";
import { loopback } from "../support/loopback.ts";
import { quickCommand } from "../support/quick-command.ts";
import { SENDER, testMail } from "../support/smtp.ts";

/** The settings of a model that does as the doctor asks. */
async function obedientModel(vendor, name = "GUICHET_MODEL") {
  const { url, play } = await chatServer(vendor);
  play({ tool: "ping" }, { text: "Pong." }, { tool: "ring" });
  return { [name]: "compatible:test", [`${name}_URL`]: url };
}

const failure = (cause) => ({ status: "failed", detail: expect.stringMatching(cause) });

async function doctor({ guichet }, env) {
  const { code, stdout } = await guichet(["doctor", "--json"], { env });
  return { code, ...Object.fromEntries(JSON.parse(stdout).checks.map((check) => [check.name, check])) };
}

test("doctor reaches the models and the mail server, and sends nothing", async () => {
  const { url, inbox } = await testMail();
  const env = {
    ...(await obedientModel(VENDORS.mistral)),
    ...(await obedientModel(VENDORS.groq, "GUICHET_FALLBACK_MODEL")),
    GUICHET_SMTP_URL: url,
    GUICHET_MAIL_FROM: SENDER,
  };
  expect(await doctor(commandInFolder(), env)).toMatchObject({
    code: 0,
    model: { status: "ok" },
    fallback: { status: "ok" },
    mail: { status: "ok" },
  });
  expect(inbox).toEqual([]);
});

test("doctor reports every fault at once, each with its mend, and quotes no password", async () => {
  const command = quickCommand();
  writeFileSync(join(command.folder, "guichet.db"), "This is no database, though it is long enough to look like one.");
  writeFileSync(join(command.folder, "guichet.yaml"), "origns: []");
  const { origin } = await loopback((_, response) => response.writeHead(401).end());
  const env = {
    GUICHET_MODEL: "compatible:test",
    GUICHET_MODEL_URL: origin,
    GUICHET_SMTP_URL: "user:hunter2",
    GUICHET_MAIL_FROM: SENDER,
  };
  const report = await doctor(command, env);
  const mended = (fix) => ({ status: "failed", fix: expect.stringContaining(fix) });
  expect(report).toMatchObject({
    code: 1,
    policy: failure("origns"),
    database: mended("GUICHET_DB"),
    model: mended("GUICHET_MODEL_KEY"),
    mail: mended("GUICHET_SMTP_URL"),
  });
  expect(JSON.stringify(report)).not.toContain("hunter2");
});

test("doctor fails a server that refuses a later request, and says which and why", async () => {
  const refusing = (text, why) => ({
    ...VENDORS.groq,
    objection: (body) => JSON.stringify(body).includes(text) && why,
  });
  const env = {
    ...(await obedientModel(refusing("Hm.", "reasoning is unsupported"))),
    ...(await obedientModel(refusing("told the user", "roles must alternate"), "GUICHET_FALLBACK_MODEL")),
  };
  expect(await doctor(quickCommand(), env)).toMatchObject({
    code: 1,
    model: failure(/result.*reasoning is unsupported/),
    fallback: failure(/recap.*roles must alternate/),
  });
});

test("a model that calls no tool is warned of, and is still shown a recap", async () => {
  const { url, accepted } = await chatServer();
  const report = await doctor(quickCommand(), { GUICHET_MODEL: "compatible:test", GUICHET_MODEL_URL: url });
  expect(report).toMatchObject({ code: 0, model: { status: "warning" } });
  expect(JSON.stringify(accepted.at(-1))).toContain("The bell rang");
});

const COLLECTOR = { OTEL_EXPORTER_OTLP_ENDPOINT: "http://127.0.0.1:1" };
const SHOPIFY = { GUICHET_SHOPIFY_SHOP: "a", GUICHET_SHOPIFY_CLIENT_ID: "b", GUICHET_SHOPIFY_CLIENT_SECRET: "c" };

test.each([
  ["PORT", { PORT: "80a" }],
  ["GUICHET_SECRET", { HOST: "0.0.0.0" }],
  ["GUICHET_LOG_LEVEL", { GUICHET_LOG_LEVEL: "verbose" }],
  ["GUICHET_PROXIES", { GUICHET_PROXIES: "true" }],
  ["OTEL_EXPORTER_OTLP_PROTOCOL", { ...COLLECTOR, OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }],
  ["GUICHET_SHOPIFY_URL", { ...SHOPIFY, GUICHET_SHOPIFY_URL: "shop" }],
  ["Cloud Run", { K_SERVICE: "desk" }],
  ["missing/", { GUICHET_DB: "missing/shop.db" }],
  ["GUICHET_WEBHOOK_ERP_URL", {}, "webhooks: { erp: {} }"],
  ["budget.day", {}, "budget: { day: { usd: 0 } }"],
])("doctor fails where serve refuses to start: %s", async (cause, settings, policy = "") => {
  const command = quickCommand();
  writeFileSync(join(command.folder, "guichet.yaml"), policy);
  const env = { PORT: "0", GUICHET_DB: "shop.db", ...settings };
  const { code, ...checks } = await doctor(command, env);
  expect([code, Object.values(checks)]).toEqual([1, expect.arrayContaining([expect.objectContaining(failure(cause))])]);
  expect(await command.guichet(["serve"], { env })).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
});

test("a port that is in use is only a warning, since the server may be running", async () => {
  const PORT = String((await loopback(() => {})).address().port);
  expect(await doctor(quickCommand(), { PORT })).toMatchObject({ code: 0, server: { status: "warning" } });
});
