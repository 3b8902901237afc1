// Plays a short conversation with a model, through the real runtime. Many servers answer a first request and refuse a
// later one, once the history holds the model's own reasoning, a tool's result or a recap.

import { APICallError } from "@ai-sdk/provider";
import { z } from "zod";
import { modelSetting } from "../../app/env.ts";
import { parseConfig } from "../../app/features.ts";
import { messageOf } from "../../base/errors.ts";
import { type Check, failed, ok, warning } from "../../desk/check.ts";
import { CONFIG_FILE, type Config, runtimeLimits } from "../../desk/config.ts";
import {
  type Conversation,
  createRuntime,
  defineAction,
  defineAgent,
  defineRead,
  GuichetError,
  type JournalEvent,
  type Model,
} from "../../runtime/index.ts";
import { ENV_FILE, readConfig, setting } from "../settings.ts";

type Variable = "GUICHET_MODEL" | "GUICHET_FALLBACK_MODEL" | "GUICHET_REVIEW_MODEL";

/** What the history ended with when a request was made. */
type Stage = "at the first message" | "after its own reply" | "after a tool's result" | "after a recap";

const CALLS_PER_TURN = 3;

const ping = defineRead({ name: "ping", description: "Ping.", input: z.object({}), run: () => "pong" });
const ring = defineAction({
  name: "ring",
  description: "Ring the bell.",
  input: z.object({}),
  prepare: () => ({ terms: null, recap: "Ring the bell." }),
  commit: () => ({ receipt: "The bell rang." }),
});
const agent = defineAgent({
  name: "doctor",
  instructions: "This is a test of your connection. Call a tool when you are asked to, and answer in a few words.",
  tools: [ping, ring],
});

export async function checkModel(name: Variable): Promise<Check> {
  let model: Model | undefined;
  try {
    model = modelSetting(setting, name);
  } catch (error) {
    return failed(error, `Correct ${name}, ${name}_URL or ${name}_KEY.`);
  }
  if (!model) return warning("none, so customers get guided mode", `Set ${name} and ${name}_KEY in ${ENV_FILE}.`);

  const errors: unknown[] = [];
  const limits = { ...runtimeLimits(ownersLimits()), steps: CALLS_PER_TURN, modelRetries: 0 };
  const runtime = createRuntime({ agents: [agent], model, limits, onError: (error) => errors.push(error) });
  const chat = await runtime.open({ user: "doctor" });
  for (const play of TURNS) if (errors.length === 0) await play(chat);

  const events = await chat.events();
  if (errors.length > 0) {
    const [error] = errors;
    const stage = stageOf(events);
    return failed(`${stage}: ${messageOf(error)}`, fixFor(name, error, stage));
  }
  const replies = events.filter((event) => event.type === "replied");
  const finished = replies.filter(({ stop }) => stop === "finished");
  if (finished.some(({ parts }) => parts.some(({ type }) => type === "call")))
    return ok(`${setting(name)} calls tools, and answers after a result and after a recap`);
  if (replies.some(({ stop }) => stop === "cut_short"))
    return warning(`${setting(name)} does not finish its replies`, `Raise limits.reply_tokens in ${CONFIG_FILE}.`);
  return warning(`${setting(name)} answers, but did not call the tool`, "Choose a model that can call tools.");
}

const TURNS: ((chat: Conversation) => Promise<unknown>)[] = [
  (chat) => chat.send("Call the tool ping."),
  (chat) => chat.send("Call the tool ring."),
  confirmRecap,
  // This one is streamed, as in the widget.
  (chat) => chat.send("Thank you. Say goodbye.", { onProgress: () => {} }),
];

/** If the model proposed nothing, code does, so that the history holds a recap either way. */
async function confirmRecap(chat: Conversation): Promise<void> {
  const proposedByCode = () =>
    chat.send("Ring the bell.", { playedBy: async ({ call }) => void (await call(ring, {})) });
  const proposal = (await chat.transcript()).proposal ?? (await proposedByCode()).proposal;
  if (proposal) await chat.confirm(proposal.id);
}

/** A slow local model gets the time that its owner gave it. A policy that cannot be read is another check's to report. */
function ownersLimits(): Config["limits"] {
  try {
    return readConfig().limits;
  } catch {
    return parseConfig({}).limits;
  }
}

function stageOf(events: readonly JournalEvent[]): Stage {
  const types = new Set(events.map(({ type }) => type));
  if (types.has("proposed")) return "after a recap";
  if (types.has("called")) return "after a tool's result";
  return types.has("replied") ? "after its own reply" : "at the first message";
}

function fixFor(name: Variable, error: unknown, stage: Stage): string {
  if (error instanceof GuichetError && error.code === "timeout")
    return `Check ${name}_URL. If the model is just slow, raise limits.first_token_seconds and limits.model_seconds in ${CONFIG_FILE}.`;
  const status = APICallError.isInstance(error) ? error.statusCode : undefined;
  if (status === undefined) return `Check that ${name}_URL is right, and that its server can be reached from here.`;
  if (status === 401 || status === 403) return `The key was refused: check ${name}_KEY.`;
  if (status === 402 || status === 429) return "Check the account's credit and rate limits with the provider.";
  // llama.cpp answers 500 when its chat template refuses a history.
  if (stage !== "at the first message" && status <= 500)
    return "The server or its chat template refuses a history that every conversation comes to: update it, or choose another model.";
  if (status >= 500) return "The provider is failing: try again later, and consider GUICHET_FALLBACK_MODEL.";
  return `Check the model's name in ${name}, and that ${name}_URL ends in /v1 or the like.`;
}
