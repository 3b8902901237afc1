// Recall, speed and token savings of tool discovery.
// Usage: node bench/tool-search.mjs TOOLS.json QUERIES.jsonl [EMBEDDING_MODEL URL]
// The hybrid search uses the meaning model unless another is named.
// TOOLS is a list of { name, description }; each line of QUERIES is { query, tool }.
import { readFileSync } from "node:fs";
import { createRuntime, defineAgent, defineRead, toolSearch } from "guichet";
import { embeddingModelByName, meaningModel } from "guichet/models";
import { call, say, scriptedModel } from "guichet/testing";
import { z } from "zod";

const [toolsFile, queriesFile, embeddingModel, url] = process.argv.slice(2);
const tools = JSON.parse(readFileSync(toolsFile, "utf8"));
const queries = readFileSync(queriesFile, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const percent = (share) => `${(100 * share).toFixed(1)}%`;

async function recall(search) {
  const ranks = [];
  for (const { query, tool } of queries) ranks.push((await search(query)).findIndex(({ name }) => name === tool));
  const within = (best) => percent(ranks.filter((rank) => rank >= 0 && rank < best).length / ranks.length);
  return `recall@1 ${within(1)}, recall@5 ${within(5)}`;
}

console.log(`lexical: ${await recall(toolSearch(tools))}`);
const embeddings = embeddingModel
  ? embeddingModelByName(embeddingModel, { url })
  : meaningModel({ cache: process.env.GUICHET_CACHE });
console.log(`hybrid: ${await recall(toolSearch(tools, embeddings)).catch(({ message }) => message)}`);

// Each of the 10,000 joins two real descriptions, so that common words match thousands of them.
const many = Array.from({ length: 10_000 }, (_, n) => {
  const [first, second] = [tools[n % tools.length], tools[Math.floor(n / tools.length) % tools.length]];
  return { name: `${first.name}_${n}`, description: `${first.description} ${second.description}` };
});
const search = toolSearch(many);
const times = [];
for (const { query } of [queries[0], ...queries]) {
  const start = performance.now();
  await search(query);
  times.push(performance.now() - start);
}
const indexing = times.shift();
times.sort((a, b) => a - b);
const at = (share) => times[Math.floor(share * times.length)].toFixed(2);
console.log(`10,000 tools: p50 ${at(0.5)} ms, p99 ${at(0.99)} ms, after ${Math.round(indexing)} ms of indexing`);

// A whole turn, counted in characters: the definitions in each request, and every result of find_tools sent with it.
const input = z.object({ request: z.string() });
const defined = tools.map(({ name, description }) =>
  defineRead({ name: name.replace(/[^\w-]/g, "_"), description, input, guests: true, run: () => null }),
);
async function toolChars(spec, steps) {
  const model = scriptedModel(steps);
  const agent = defineAgent({ name: "helper", instructions: "", tools: [], ...spec });
  await (await createRuntime({ agents: [agent], model }).open()).send("Hello");
  model.assertDone();
  const found = model.requests
    .flatMap(({ prompt }) => prompt.filter(({ role }) => role === "tool"))
    .flatMap(({ content }) => content);
  const results = found.filter(({ toolName }) => toolName === "find_tools").map(({ output }) => output.value);
  return model.requests.length * JSON.stringify(agent.offered).length + results.join("").length;
}
let [all, discovered] = [0, 0];
for (const { query, tool } of queries.slice(0, 50)) {
  const [name, args] = [tool.replace(/[^\w-]/g, "_"), { request: query }];
  all += await toolChars({ tools: defined }, [call(name, args), say("Here.")]);
  discovered += await toolChars({ discoverable: defined }, [
    call("find_tools", { query }),
    call("use_tool", { name, args }),
    say("Here."),
  ]);
}
console.log(`${tools.length} tools: ${percent(1 - discovered / all)} less tool text a turn than sending them all`);
