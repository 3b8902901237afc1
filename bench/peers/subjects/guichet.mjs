// Guichet with its gates, its journal and its reply check. The refund is an action: prepared, granted, prepared again
// and committed in a transaction. Its grant is a standing one, so that the model takes the same four steps as the peers'.
import { exposingBrokenReplies } from "../../../dist/models/broken-replies.js";
import { modelByName } from "../../../dist/models/index.js";
import {
  createRuntime,
  defineAction,
  defineAgent,
  defineFinding,
  defineRead,
  memoryStore,
} from "../../../dist/runtime/index.js";
import { say, scriptedModel } from "../../../dist/testing/index.js";
import { historyOf, INSTRUCTIONS, modelInProcess, REQUEST, toolsOf } from "../task.mjs";

const [customerFound, orderFound] = [defineFinding("customer_found"), defineFinding("order_found")];
const customerGate = { finding: customerFound, about: ({ user }) => user };
const orderGate = { finding: orderFound, about: ({ input }) => input.order_id };
/** The peers send the whole history, so nothing may be trimmed. */
const limits = { historyTokens: 1_000_000 };

function guarded([customer, order, refund, ...spare]) {
  const recording =
    (spec, finding, subject) =>
    (input, { found }) => {
      found(finding, input[subject], true);
      return spec.run(input);
    };
  return [
    defineRead({ ...customer, run: recording(customer, customerFound, "customer_id") }),
    defineRead({ ...order, requires: [customerGate], run: recording(order, orderFound, "order_id") }),
    defineAction({
      ...refund,
      requires: [customerGate, orderGate],
      standing: true,
      does: "refund",
      prepare: (terms) => ({ terms, recap: `Refund order ${terms.order_id}.`, total: terms.amount.toFixed(2) }),
      commit: (terms, { data }) => ({ receipt: `Order ${terms.order_id} refunded.`, output: refund.run(terms, data) }),
    }),
    ...spare.map((spec) => defineRead(spec)),
  ];
}

/** The journal of a conversation in which that much has been said. */
async function journalOf(history, agents) {
  const model = scriptedModel(history.filter(({ role }) => role === "assistant").map(({ content }) => say(content)));
  const chat = await createRuntime({ agents, model, limits }).open({ user: "C001" });
  for (const { role, content } of history) if (role === "user") await chat.send(content);
  return chat.events();
}

/** With `fetch`, it takes the path of Anthropic's, OpenAI's and Google's models: an AI SDK provider, on our transport. */
async function modelFor(column) {
  const { http, url, fetch } = column;
  if (!http) return modelInProcess("v3", column);
  if (!fetch) return modelByName("compatible:m", { url, key: "none" });
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const model = createOpenAICompatible({ name: "bench", baseURL: url, apiKey: "none", includeUsage: true, fetch })("m");
  return { specificationVersion: "v3", provider: "bench", modelId: "m", ...exposingBrokenReplies(model) };
}

export async function setUp(column) {
  const agents = [defineAgent({ name: "clerk", instructions: INSTRUCTIONS, tools: guarded(toolsOf(column.tools)) })];
  const model = await modelFor(column);
  const earlier = await journalOf(historyOf(column.history), agents);

  return () => {
    const store = memoryStore({ refunded: 0 });
    const runtime = createRuntime({ agents, store, model, limits });
    let count = 0;
    async function resume() {
      const id = `conv_${++count}`;
      await store.append(id, 0, earlier);
      return runtime.conversation(id);
    }
    async function run() {
      const chat = await (column.history > 0 ? resume() : runtime.open({ user: "C001" }));
      let shown = "";
      const onProgress = ({ text = "" }) => {
        shown += text;
      };
      const { messages } = await chat.send(REQUEST, column.streamed ? { onProgress } : {});
      return column.streamed ? shown : messages.at(-1).text;
    }
    return { run, refunded: () => store.data.refunded };
  };
}
