import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { scriptedModel } from "guichet/testing";
import { onTestFinished } from "vitest";
import { parseConfig } from "../../src/app/features.ts";
import { environmentFor } from "../../src/cli/eval/environment.ts";
import { evaluateScenarios } from "../../src/eval/evaluate.ts";
import { loadScenarios } from "../../src/eval/scenarios/load.ts";
import { scratchFolder } from "../support/database.ts";

export const environment = environmentFor(parseConfig({}));

/** A model that answers every request by this step, or by this function of the request. */
export const always = (step) => scriptedModel(Array(200).fill(step));

export const playedBy = (playerFor, options = {}) => ({
  ...environment,
  model: "test:scripted",
  mode: "live",
  repeats: 1,
  playerFor,
  ...options,
});

export function fileWith(content, name = "scenario.yaml") {
  const file = join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}

export const scenariosIn = (yaml) => loadScenarios([fileWith(yaml)]);

/** The first play of a scenario, by a model with this script. */
export async function playWith(scenario, script) {
  const playerFor = () => ({ model: scriptedModel(script) });
  const report = await evaluateScenarios([{ ...scenario, variants: scenario.variants.slice(-1) }], playedBy(playerFor));
  return report.scenarios[0].plays[0];
}

/** A Chat Completions server on loopback. `answer` gets the messages, and gives `{ say }` or `{ call, with }`. */
export async function modelServer(answer) {
  const server = createServer(async (request, response) => {
    const step = answer(await json(request));
    const call = {
      id: "c",
      type: "function",
      function: { name: step.call, arguments: JSON.stringify(step.with ?? {}) },
    };
    const message = { role: "assistant", content: step.say ?? "", tool_calls: step.call && [call] };
    const usage = { prompt_tokens: 1000, completion_tokens: 10 };
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: "stop" }], usage }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/v1`;
}
