// One step's model call: the retries, the fallback, and how the turn's time is shared between them.
import type { LanguageModelV3CallOptions, LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import { hasCode } from "../errors.ts";
import { MAIN } from "../journal/events.ts";
import { folded } from "../journal/readings.ts";
import { report, type Scope } from "../scope.ts";
import type { Agent } from "../tools/agent.ts";
import { historyFor } from "./history.ts";
import { IMAGES_REFUSED, mayBeAboutImages, withImages } from "./images.ts";
import { callsOf, type Model, nameOf, type Reply, toReply } from "./reply.ts";
import { failureReason, isOutage, pauseAfter } from "./retry.ts";
import { send } from "./send.ts";
import { CheckedText } from "./stream.ts";

const REST_MS = 30_000;
/** Of the time left in a turn, this is kept for the next model, so that one that hangs cannot use it all. */
const FALLBACK_SHARE = 1 / 3;

/** What a second try asks for that the first did not. */
interface Demand {
  roomy: boolean;
  forceCall: boolean;
}

/** What one model is allowed in this step. */
interface Allowance {
  deadline: number;
  /** Whether another model, or the guide, can answer if this one does not. */
  hasStandIn: boolean;
}

/** Returns the reply, journalled, or undefined when no model could give one. */
export async function askModel(scope: Scope, demand: Demand): Promise<Reply | undefined> {
  const { engine, agent, spent } = scope;
  const { clock, limits, restingUntil } = engine;
  const restLeft = (model: Model) => (restingUntil.get(model) ?? 0) - clock.now();
  // More than a whole rest is left only if the clock has been set back.
  const isResting = (model: Model) => Number(restLeft(model) > 0 && restLeft(model) <= REST_MS);
  const models = [agent.model ?? engine.model, engine.fallback].filter((model) => model !== undefined);
  models.sort((a, b) => isResting(a) - isResting(b));
  spent.steps++;

  for (const [index, model] of models.entries()) {
    scope.onProgress?.({ type: "thinking" });
    const hasNext = index < models.length - 1;
    const turnEnd = spent.since + limits.turnMs;
    const deadline = hasNext ? turnEnd - (turnEnd - clock.now()) * FALLBACK_SHARE : turnEnd;
    const hasStandIn = hasNext || (engine.guide !== undefined && scope.thread === MAIN);
    const answer = await askWithRetries(scope, model, demand, { deadline, hasStandIn });
    if ("reply" in answer) return answer.reply;
    if (scope.signal?.aborted) return undefined;
    if (isOutage(answer.error)) restingUntil.set(model, clock.now() + REST_MS);
  }
  return undefined;
}

/** `error` is that of the last attempt, or undefined if there was no time for one. */
async function askWithRetries(
  scope: Scope,
  model: Model,
  demand: Demand,
  allowance: Allowance,
): Promise<{ reply: Reply } | { error: unknown }> {
  const { engine, journal, thread, signal, spent } = scope;
  const { clock, limits } = engine;
  const { deadline, hasStandIn } = allowance;
  const name = nameOf(model);
  const { prompt, images, stretch, tokens } = historyFor(scope, name);
  const request = {
    ...scope.agent.settings,
    prompt: images.size > 0 ? await withImages(scope, prompt, images) : prompt,
    tools: toolsOffered(scope.agent),
    maxOutputTokens: limits.replyTokens * (demand.roomy ? 2 : 1),
    // Anthropic's newer models answer 400 to a forced call.
    toolChoice: demand.forceCall && !/anthropic|claude/.test(name) ? { type: "required" } : undefined,
  } satisfies LanguageModelV3CallOptions;
  const timeLeft = () => Math.floor(deadline - clock.now());
  const isIdTaken = (id: string) => callIdsIn(journal.events).has(id);

  let lastError: unknown;
  for (let attempt = 0; timeLeft() > 0; attempt++) {
    const startedAt = clock.now();
    const text = isShownAsItComes(scope) ? new CheckedText(scope) : undefined;
    const wholeMs = Math.min(limits.modelMs, timeLeft());
    let reply: Reply;
    try {
      const raw = await send(model, request, { wholeMs, firstTokenMs: limits.firstTokenMs, signal, text });
      reply = toReply(raw, { isIdTaken, newId: () => engine.newId("call"), promptTokens: tokens });
    } catch (error) {
      lastError = error;
      await text?.end(undefined);
      if (signal?.aborted) break;
      report(scope, `model ${name}`, error);
      const isAboutImages = images.size > 0 && mayBeAboutImages(error);
      const reason = isAboutImages ? IMAGES_REFUSED : failureReason(error);
      journal.add({ type: "model_failed", thread, model: name, reason });
      if (isAboutImages) return askWithRetries(scope, model, demand, allowance);
      // The user has already waited out one time limit, and should not wait out another if anyone else can answer.
      const givesWay = hasStandIn && hasCode(error, "timeout");
      const pause = attempt < limits.modelRetries && !givesWay ? pauseAfter(error, attempt, clock.now()) : undefined;
      if (pause === undefined || pause > Math.min(limits.retryWaitMs, timeLeft())) break;
      await clock.sleep(pause, signal);
      continue;
    }
    await text?.end(reply);
    spent.tokens += reply.usage.input + reply.usage.output;
    const ms = clock.now() - startedAt;
    journal.add({ type: "replied", thread, agent: scope.agent.name, model: name, stretch, ms, ...reply });
    return { reply };
  }
  return { error: lastError };
}

const callIdsIn = folded(
  () => new Set<string>(),
  (ids, event) => {
    if (event.type === "replied") for (const { id } of callsOf(event)) ids.add(id);
    return ids;
  },
);

/** A sub-agent's words are for its caller, and a reviewer or a hook must see the whole of a reply first. */
function isShownAsItComes({ onProgress, thread, engine }: Scope): boolean {
  const isReadWhole = engine.replyCheck.reviewer !== undefined || engine.hooks.some((hook) => hook.reply);
  return onProgress !== undefined && thread === MAIN && !isReadWhole;
}

const offers = new WeakMap<Agent["offered"], LanguageModelV3FunctionTool[]>();

function toolsOffered({ offered }: Agent): LanguageModelV3FunctionTool[] {
  const offer =
    offers.get(offered) ??
    offered.map(({ name, description, parameters }): LanguageModelV3FunctionTool => {
      return { type: "function", name, description, inputSchema: parameters };
    });
  offers.set(offered, offer);
  return offer;
}
