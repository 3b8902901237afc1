import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { serve } from "@hono/node-server";
import { createRuntime } from "guichet-runtime";
import { sqlStore } from "guichet-runtime/sql";
import { billing, guide } from "./agent.ts";
import { openDatabase } from "./database.ts";
import { routes } from "./routes.ts";

const { BILLING_DATABASE = "billing.db", PORT = "3000" } = process.env;
const { MODEL, MODEL_URL: baseURL = "http://127.0.0.1:11434/v1", MODEL_KEY: apiKey } = process.env;

const runtime = createRuntime({
  agents: [billing],
  store: await sqlStore(await openDatabase(BILLING_DATABASE)),
  model: MODEL ? createOpenAICompatible({ name: "model", baseURL, apiKey })(MODEL) : undefined,
  guide,
  approvals: { selfApproval: false, requireReason: true },
});
setInterval(() => runtime.expireApprovals().catch(console.error), 60_000);

serve({ fetch: routes(runtime).fetch, hostname: "127.0.0.1", port: Number(PORT) }, ({ port }) =>
  console.log(`Listening on http://127.0.0.1:${port}`),
);
