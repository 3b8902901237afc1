import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { modelByName } from "guichet/models";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { defineRead, handoff, pay, testBank } from "../support/bank.ts";

/** A provider on loopback that gives these answers in order. An array is a stream of events. */
async function provider(...answers) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ path: request.url, headers: request.headers, body: await json(request) });
    const answer = answers.shift() ?? { status: 400 };
    if (Array.isArray(answer)) {
      response.writeHead(200, { "content-type": "text/event-stream" });
      return response.end(answer.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
    }
    const { status = 200, headers, ...body } = answer;
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, url: `http://127.0.0.1:${server.address().port}/v1` };
}

/** One turn against that provider, and the words that reached the `echo` tool. */
async function turnOver(name, answers) {
  const { url, requests } = await provider(...answers);
  const heard = [];
  const echo = defineRead({
    name: "echo",
    description: "Echo.",
    input: z.object({ word: z.string().optional() }),
    run: ({ word }) => heard.push(word),
  });
  const bank = testBank({ tools: [echo, pay, handoff], model: modelByName(name, { url, key: "test-key" }) });
  const turn = await (await bank.talk()).send("Hello", {
    onProgress: Array.isArray(answers[0]) ? () => {} : undefined,
  });
  return { ...turn, heard, requests, bank };
}

describe("Chat Completions", () => {
  const whole = (message, finish_reason = "stop") => ({
    choices: [{ message: { role: "assistant", ...message }, finish_reason }],
  });
  const chunk = (delta, finish_reason = null) => ({ choices: [{ delta, finish_reason }] });
  const fragment = (name, text, more) => chunk({ tool_calls: [{ function: { name, arguments: text }, ...more }] });
  const streamed = (...fragments) => [[...fragments, chunk({}, "stop")], [chunk({ content: "Bye." }, "stop")]];

  test("arguments may be an object, empty or missing, and calls may lack an id", async () => {
    const tool_calls = [{ word: "a" }, "", undefined].map((given) => ({
      function: { name: "echo", arguments: given },
    }));
    const { heard, reply } = await turnOver("compatible:m", [whole({ tool_calls }), whole({ content: "Bye." })]);
    expect([heard, reply]).toEqual([["a", undefined], "Bye."]);
  });

  test.each([
    [
      "have no index",
      [
        fragment("echo", '{"word":', { id: "1" }),
        fragment(undefined, '"a"}'),
        fragment("echo", '{"word":"b"}', { id: "2" }),
      ],
    ],
    [
      "have no id",
      [
        fragment("echo", '{"word":', { index: 0 }),
        fragment("echo", '{"word":"b"}', { index: 1 }),
        fragment(undefined, '"a"}', { index: 0 }),
      ],
    ],
    [
      "share an index",
      [
        fragment("echo", '{"word":"a"}', { index: 0, id: "1" }),
        fragment("echo", '{"word":"b"}', { index: 0, id: "2" }),
      ],
    ],
    ["share an id and an index", ["a", "b"].map((word) => fragment("echo", { word }, { index: 0, id: "1" }))],
    ["have neither", [fragment("echo", '{"word":"a"}'), fragment("echo", '{"word"'), fragment("echo", ':"b"}')]],
  ])("streamed calls that %s are all run", async (_quirk, fragments) => {
    const { heard, reply } = await turnOver("ollama:m", streamed(...fragments));
    expect([heard.sort(), reply]).toEqual([["a", "b"], "Bye."]);
  });

  test.each([
    ["is cut by the token limit", [chunk({}, "length")]],
    ["ends without a finish", []],
  ])("a stream that %s runs none of its calls", async (_how, ending) => {
    const broken = [fragment("pay", '{"to":"cat","amount":9}', { index: 0, id: "1" }), ...ending];
    const { proposal, reply } = await turnOver("compatible:m", [broken, [chunk({ content: "Bye." }, "stop")]]);
    expect([proposal, reply]).toEqual([null, "Bye."]);
  });

  test.each([
    ['{"name": "echo", "arguments": {"word": "a}"}}\n\nIt said a.', ["a}"], "Bye."],
    [' <tool_call>\n{"name": "echo", "parameters": {"word": "a"}}</tool_call>', ["a"], "Bye."],
    ['{"name": "Ann"} is on file.', [], '{"name": "Ann"} is on file.'],
    ["<3 Thanks.", [], "<3 Thanks."],
  ])("the text %j is a call only if it starts with one", async (content, words, answer) => {
    const letters = [...content].map((letter) => chunk({ content: letter }));
    for (const answers of [[whole({ content }), whole({ content: "Bye." })], streamed(...letters)]) {
      const { heard, reply } = await turnOver("compatible:m", answers);
      expect([heard, reply]).toEqual([words, answer]);
    }
  });

  test("only Ollama is sent a temperature", async () => {
    const sent = async (name) => (await turnOver(name, [whole({ content: "Bye." })])).requests[0].body.temperature;
    expect([await sent("ollama:m"), await sent("compatible:m")]).toEqual([0.2, undefined]);
  });

  test("reasoning and Gemini's signatures go back as they came", async () => {
    const extra_content = { google: { thought_signature: "sig" } };
    const tool_calls = [{ id: "1", function: { name: "echo", arguments: "{}" }, extra_content }];
    const { requests } = await turnOver("compatible:m", [
      whole({ tool_calls, reasoning_content: "Hm." }),
      whole({ content: "Bye." }),
    ]);
    expect(requests[1].body.messages[2]).toMatchObject({ reasoning_content: "Hm.", tool_calls: [{ extra_content }] });
  });

  test("retry-after is read from the real response", async () => {
    const { reply, bank } = await turnOver("compatible:m", [
      { status: 429, headers: { "retry-after": "4" } },
      whole({ content: "Bye." }),
    ]);
    expect([reply, new Date(bank.clock.now()).getUTCSeconds()]).toEqual(["Bye.", 4]);
  });
});

describe("Anthropic Messages", () => {
  const message = (stop_reason, ...content) => ({
    type: "message",
    id: "m",
    model: "m",
    content,
    stop_reason,
    usage: { input_tokens: 5, output_tokens: 5 },
  });
  const use = { type: "tool_use", id: "toolu_1", name: "echo", input: { word: "a" } };
  const bye = message("end_turn", { type: "text", text: "Bye." });

  test("signed thinking goes back untouched, the prefix is cached, and no sampling is set", async () => {
    const thinking = [
      { type: "thinking", thinking: "", signature: "sig" },
      { type: "redacted_thinking", data: "opaque" },
    ];
    const { requests } = await turnOver("anthropic:claude-haiku-4-5", [message("tool_use", ...thinking, use), bye]);
    expect(requests[1].body.messages[1].content).toEqual([...thinking, use]);
    expect(requests[1].body.cache_control).toEqual({ type: "ephemeral" });
    expect(requests[1].body.system).toMatchObject([{ cache_control: { type: "ephemeral" } }]);
    expect(requests[1].body).not.toHaveProperty("temperature");
  });

  test("no blank text is sent, whatever the prompt holds", async () => {
    const { url, requests } = await provider(bye);
    const text = (text) => ({ type: "text", text });
    const prompt = [
      { role: "system", content: "" },
      { role: "user", content: [text(" "), text("Hello")] },
      { role: "assistant", content: [text("\n\n")] },
      { role: "user", content: [text("Hello?")] },
    ];
    await modelByName("anthropic:claude-haiku-4-5", { url, key: "test-key" }).doGenerate({ prompt });
    const { system, messages } = requests[0].body;
    expect([system, messages]).toEqual([undefined, [{ role: "user", content: [text("Hello"), text("Hello?")] }]]);
  });

  test.each(["max_tokens", "model_context_window_exceeded", "schema_enforcement_failed", "refusal"])(
    "%s runs no call",
    async (reason) => {
      expect((await turnOver("anthropic:claude-haiku-4-5", [message(reason, use), bye])).heard).toEqual([]);
    },
  );
});

test("OpenAI is called through Responses, stores nothing, and leaves optional arguments optional", async () => {
  const output = [
    { type: "message", role: "assistant", id: "m", content: [{ type: "output_text", text: "Bye.", annotations: [] }] },
  ];
  const { reply, requests } = await turnOver("openai:gpt-5", [
    { id: "r", created_at: 1, model: "m", output, usage: { input_tokens: 5, output_tokens: 5 } },
  ]);
  expect([reply, requests[0].path, requests[0].body.store]).toEqual(["Bye.", "/v1/responses", false]);
  expect(requests[0].body.tools.map(({ strict }) => strict)).toEqual([false, false, false]);
});

test("Google's calls run, although they end with STOP", async () => {
  const answer = (part) => ({ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] });
  const called = answer({ functionCall: { name: "echo", args: { word: "a" } }, thoughtSignature: "sig" });
  const { heard, reply, requests } = await turnOver("google:gemini-2.5-flash", [called, answer({ text: "Bye." })]);
  expect([heard, reply, requests[1].body.contents[1].parts[0].thoughtSignature]).toEqual([["a"], "Bye.", "sig"]);
});

test.each([
  ["gpt-5", {}, /PROVIDER:NAME/],
  ["mistral:large", {}, /anthropic, openai/],
  ["compatible:m", {}, /URL/],
  ["ollama:m", { url: "localhost:11434" }, /http/],
  ["anthropic:claude-haiku-4-5", {}, /ANTHROPIC_API_KEY/],
])("the name %s is refused with its cause", (name, connection, cause) => {
  expect(() => modelByName(name, connection)).toThrow(cause);
});
