import { execFileSync, spawnSync } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { getEventListeners, once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createTlsServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { modelByName } from "guichet/models";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { testBank } from "../support/bank.ts";
import { node, ROOT } from "../support/command.ts";
import { scratchFolder } from "../support/database.ts";
import { loopback } from "../support/loopback.ts";

const prompt = [{ role: "user", content: [{ type: "text", text: "Un café ☕" }] }];
const event = (json) => `data: ${JSON.stringify(json)}\r\n\r\n`;
const delta = (delta, finish_reason) => event({ choices: [{ delta, finish_reason }] });

const REPLIES = {
  compatible: { choices: [{ message: { content: "Voilà" }, finish_reason: "stop" }] },
  google: { candidates: [{ content: { parts: [{ text: "Voilà" }] }, finishReason: "STOP" }] },
};

async function partsOf(model, options = {}) {
  const parts = [];
  for await (const part of (await model.doStream({ prompt, ...options })).stream) parts.push(part);
  return parts;
}

async function modelOn(provider, handle, more = {}) {
  const server = await loopback(handle);
  const model = modelByName(`${provider}:m`, { url: `${server.origin}/v1`, key: "k", ...more });
  const ask = async (options) => (await model.doGenerate({ prompt, ...options })).content[0].text;
  return { server, model, ask };
}

/** For settings that a process reads only once. */
function askInNewProcess(provider, url, env) {
  const program = `import { modelByName } from "guichet/models";
    const model = modelByName("${provider}:m", { url: "${url}", key: "k" });
    console.log((await model.doGenerate({ prompt: ${JSON.stringify(prompt)} })).content[0].text);`;
  return node(["--input-type=module", "-e", program], { cwd: ROOT, env });
}

// One has our own client, and the other a provider of the AI SDK.
describe.each(Object.keys(REPLIES))("%s", (provider) => {
  const reply = (_, response) => response.end(JSON.stringify(REPLIES[provider]));

  test("calls reuse their connections", async () => {
    const sockets = new Set();
    const { ask } = await modelOn(provider, (request, response) => {
      expect(String(request.body)).toContain("Un café ☕");
      sockets.add(request.socket);
      reply(request, response);
    });
    for (let calls = 0; calls < 6; calls++) expect(await ask()).toBe("Voilà");
    // undici frees a connection just after its answer ends, so calls with no pause between them alternate on two.
    expect(sockets.size).toBeLessThanOrEqual(2);
  });

  test("a connection that the server drops is recorded, and the call is tried again", async () => {
    let requests = 0;
    const { model } = await modelOn(provider, (request, response) =>
      ++requests === 1 ? request.socket.destroy() : reply(request, response),
    );
    const chat = await testBank({ model }).talk();
    expect((await chat.send("Hello")).reply).toBe("Voilà");
    expect(await chat.events()).toContainEqual(
      expect.objectContaining({ type: "model_failed", reason: "unreachable" }),
    );
  });

  test.each(["head", "body"])("an abort hangs up on a server that holds back its %s", async (part) => {
    const controller = new AbortController();
    let hungUp;
    const { model } = await modelOn(provider, async (_, response) => {
      hungUp = once(response, "close");
      if (part === "body") response.flushHeaders();
      await sleep(50);
      controller.abort();
    });
    await expect(partsOf(model, { abortSignal: controller.signal })).rejects.toMatchObject({ name: "AbortError" });
    await hungUp;
  });

  test("a call that is aborted while it connects is never sent", async () => {
    const requests = [];
    const { ask } = await modelOn(provider, (request, response) => {
      requests.push(request);
      reply(request, response);
    });
    const controller = new AbortController();
    const abort = () => controller.abort();
    subscribe("undici:client:beforeConnect", abort);
    onTestFinished(() => void unsubscribe("undici:client:beforeConnect", abort));
    await expect(ask({ abortSignal: controller.signal })).rejects.toMatchObject({ name: "AbortError" });
    expect(await ask()).toBe("Voilà");
    expect(requests).toHaveLength(1);
  });

  test("an interim answer is passed over, and a finished call leaves no listener on its signal", async () => {
    const { ask } = await modelOn(provider, (request, response) => {
      response.writeEarlyHints({ link: "</a>; rel=preload" });
      reply(request, response);
    });
    const { signal } = new AbortController();
    expect(await ask({ abortSignal: signal })).toBe("Voilà");
    expect(getEventListeners(signal, "abort")).toEqual([]);
  });

  test("a reply that is cut is a failure, and a server that is gone is worth another try", async () => {
    const { ask, server } = await modelOn(provider, (_, response) => {
      response.write(JSON.stringify(REPLIES[provider]), () => response.destroy());
    });
    await expect(ask()).rejects.toThrow();
    await once(server.close(), "close");
    await expect(ask()).rejects.toMatchObject({ isRetryable: true, message: expect.stringContaining("ECONNREFUSED") });
  });

  test("a server that has moved is followed", async () => {
    const { ask } = await modelOn(provider, (request, response) =>
      request.url === "/moved" ? reply(request, response) : response.writeHead(308, { location: "/moved" }).end(),
    );
    expect(await ask()).toBe("Voilà");
  });

  test("a given fetch sends the calls", async () => {
    const given = vi.fn(fetch);
    const { ask } = await modelOn(provider, reply, { fetch: given });
    expect(await ask()).toBe("Voilà");
    expect(given).toHaveBeenCalledOnce();
  });

  test("calls go through the proxy in HTTP_PROXY, unless the server is on this machine", async () => {
    const [server, proxy] = [await loopback(reply), await loopback(() => {})];
    const tunnels = [];
    proxy.on("connect", (request, client) => {
      tunnels.push(`http://${request.url}`);
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      pipeline(client, connect(server.address().port, "127.0.0.1"), client, () => {});
    });
    const ask = (origin) => askInNewProcess(provider, `${origin}/v1`, { HTTP_PROXY: proxy.origin });

    expect(await ask(server.origin)).toMatchObject({ code: 0, stdout: "Voilà\n" });
    expect(tunnels).toEqual([]);
    // Only the proxy is told this name, and it tunnels to the same server.
    expect(await ask("http://model.test:8000")).toMatchObject({ code: 0, stdout: "Voilà\n" });
    expect(tunnels).toEqual(["http://model.test:8000"]);
  });
});

test("undici is not loaded until a model is called", async () => {
  const program = `import "guichet";
    import { createRequire } from "node:module";
    import { modelByName } from "guichet/models";
    modelByName("ollama:m");
    console.log(Object.keys(createRequire(import.meta.url).cache).some((file) => file.includes("undici")));`;
  expect(await node(["--input-type=module", "-e", program], { cwd: ROOT })).toMatchObject({ stdout: "false\n" });
});

test.skipIf(spawnSync("openssl", ["version"]).error)(
  "a certificate is checked, against extra authorities too",
  async () => {
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(scratchFolder(), name));
    const request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test -addext";
    const args = [...request.split(" "), "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert];
    execFileSync("openssl", args, { stdio: "ignore" });
    const server = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, response) =>
      response.end(JSON.stringify(REPLIES.compatible)),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());

    const url = `https://127.0.0.1:${server.address().port}/v1`;
    await expect(modelByName("compatible:m", { url }).doGenerate({ prompt })).rejects.toThrow(/SELF_SIGNED/);
    const trusting = await askInNewProcess("compatible", url, { NODE_EXTRA_CA_CERTS: cert });
    expect(trusting).toMatchObject({ code: 0, stdout: "Voilà\n" });
  },
);

describe("a Chat Completions stream", () => {
  test("is read whatever its pieces, with its reasoning, a late signature and its cached tokens", async () => {
    const usage = { prompt_tokens: 90, completion_tokens: 9, prompt_tokens_details: { cached_tokens: 60 } };
    const events = [
      ": still here\n\n",
      delta({ content: [{ type: "thinking", thinking: [{ type: "text", text: "Hm." }] }] }),
      delta({ content: "Voilà ☕" }),
      delta({ tool_calls: [{ index: 0, id: "a", function: { name: "brew", arguments: "{}" } }] }),
      delta({ tool_calls: [{ extra_content: { google: { thought_signature: "sig" } } }] }, "tool_calls"),
      event({ choices: [], usage }),
      "data: [DONE]\n\n",
    ];
    const bytes = [...Buffer.from(events.join(""))].map((byte) => Uint8Array.of(byte));
    const fetch = async () => new Response(ReadableStream.from(bytes));
    const parts = await partsOf(modelByName("ollama:m", { fetch }));
    expect(parts.filter(({ type }) => !/-(start|end)$/.test(type))).toMatchObject([
      { type: "reasoning-delta", delta: "Hm." },
      { type: "text-delta", delta: "Voilà ☕" },
      { type: "tool-input-delta", id: "a", delta: "{}" },
      { toolCallId: "a", toolName: "brew", providerMetadata: { compatible: { thoughtSignature: "sig" } } },
      { finishReason: { unified: "tool-calls" }, usage: { inputTokens: { total: 90, cacheRead: 60 } } },
    ]);
  });

  test.each([
    ["an error", event({ error: { message: "overloaded" } }), /overloaded/],
    ["Mistral's error", event({ object: "error", message: "overloaded" }), /overloaded/],
    ["what is no JSON", "data: {broken\n\n", /JSON/],
  ])("fails on %s, although a finish follows", async (_, fault, cause) => {
    const { model } = await modelOn("compatible", (_, response) => response.end(fault + delta({}, "stop")));
    await expect(partsOf(model)).rejects.toThrow(cause);
  });

  test("that cannot be read is hung up on", async () => {
    let hungUp;
    const { model } = await modelOn("compatible", (_, response) => {
      hungUp = once(response, "close");
      response.write("data: {broken\n\n");
    });
    await expect(partsOf(model)).rejects.toThrow(/JSON/);
    await hungUp;
  });

  test.each([
    ["a refusal", delta({ refusal: "No." }, "stop")],
    ["filtered before its first word", delta(undefined, "content_filter")],
  ])("that is %s says so", async (_, body) => {
    const { model } = await modelOn("compatible", (_, response) => response.end(body));
    expect((await partsOf(model)).at(-1).finishReason.unified).toBe("content-filter");
  });

  test.each([
    [{ reasoning: "Hm" }, "reasoning-start"],
    [{ content: "{" }, "text-start"],
    [{ tool_calls: [{ index: 0, function: { name: "brew" } }] }, "tool-input-start"],
  ])("shows its first piece, %j, before any other arrives", async (piece, type) => {
    const opening = delta({ role: "assistant", content: "", reasoning_content: "" });
    const { model } = await modelOn("compatible", (_, response) => response.write(opening + delta(piece)));
    const reader = (await model.doStream({ prompt })).stream.getReader();
    expect((await reader.read()).value.type).toBe(type);
    await reader.cancel();
  });

  test.each([
    ["lacks its last blank line", delta({ content: "Voilà" }, "stop").trimEnd()],
    ["comes as a plain reply", JSON.stringify(REPLIES.compatible, null, 2)],
  ])("that %s is read", async (_, body) => {
    const { model } = await modelOn("compatible", (_, response) => response.end(body));
    expect(await partsOf(model)).toMatchObject([{}, { delta: "Voilà" }, {}, { finishReason: { unified: "stop" } }]);
  });
});

test.each(
  [
    { error: { message: "no such model" } },
    { error: "no such model" },
    [{ error: { message: "no such model" } }],
    { object: "error", message: "no such model" },
    { object: "error", message: { detail: [{ msg: "no such model" }] } },
    { detail: "no such model" },
  ].map((body) => JSON.stringify(body)),
)("the cause is read from %s", async (body) => {
  const { ask } = await modelOn("compatible", (_, response) => response.writeHead(404).end(body));
  await expect(ask()).rejects.toThrow("no such model");
});

describe.each(["compatible", "anthropic", "openai", "google"])("an endless answer from %s", (provider) => {
  test.each([
    ["plain", {}, {}],
    ["streamed", {}, { onProgress: () => {} }],
    ["through a given fetch", { fetch }, {}],
  ])("is a broken reply, and is hung up on: %s", async (_, connection, options) => {
    let hungUp;
    const pourForEver = (_, response) => {
      hungUp = once(response, "close");
      const pour = () => response.write(`:${" ".repeat(1 << 20)}\n`);
      response.on("drain", pour);
      pour();
    };
    const { model } = await modelOn(provider, pourForEver, connection);
    const bank = testBank({ model, limits: { modelRetries: 0 } });
    const chat = await bank.talk();
    await chat.send("Hello", options);
    await hungUp;
    expect(await chat.events()).toContainEqual(
      expect.objectContaining({ type: "model_failed", reason: "broken_reply" }),
    );
    expect(bank.errors).toMatchObject([{ message: expect.stringContaining(`over ${16 * 2 ** 20} bytes`) }]);
  });
});
