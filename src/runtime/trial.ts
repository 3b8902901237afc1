// Finding out what an agent would say or propose, with no effect. A trial works on a copy of a journal that takes no
// transaction, and every commit needs one. Its calls still go through the door, and its words through the reply check.
import { localeOf } from "../lang/language.ts";
import { type CodeTurn, callerFor, codeTurnOf, type Guide, play } from "./conversation/respond.ts";
import { GuichetError } from "./errors.ts";
import type { Events, JournalEvent, Outcome, Proposal } from "./journal/events.ts";
import { MAIN } from "./journal/events.ts";
import { Journal, type JournalStore } from "./journal/journal.ts";
import { runAgent } from "./loop.ts";
import { askModel } from "./model/ask.ts";
import { textOf } from "./model/reply.ts";
import { type Engine, type Scope, type Session, scopeOf } from "./scope.ts";
import { type Agent, defineAgent } from "./tools/agent.ts";

/** What an action offered in a trial. `approval` is why staff would have to approve it. */
export type Offered = Proposal & { approval?: string };

export interface Trial {
  /** Undefined if nothing fit to show was said. A recap is in `offered`, and not here. */
  text?: string;
  /** The first action that was proposed, a hand-off included. */
  offered?: Offered;
  /** What the trial added to its copy of the journal, such as model calls, which cost money like any other. */
  events: Events;
}

export interface ReplyTrial {
  /** `reads` leaves the agent only the tools that read, and has no guide stand in for it. */
  tools: "all" | "reads";
  /** Told to the model, after the conversation. */
  note?: string;
  /** How many of the journal's events to go by. Default: all. */
  length?: number;
  useModel: boolean;
  /** Answers when no model does, in place of the runtime's own. */
  guide?: Guide;
  /** Gets the message first. The runtime's own is never used, since it may have effects. */
  intercept?(turn: CodeTurn): Promise<boolean>;
}

export interface CallTrial {
  agent: Agent;
  user: string;
  language: string;
  tool: string;
  args: unknown;
}

const NOWHERE: JournalStore = {
  read: async () => [],
  append: async () => {},
  transaction: () => Promise.reject(new Error("a trial commits nothing")),
};

/** What the conversation's agent would answer now, even if staff have the conversation. */
export async function tryReply(engine: Engine, id: string, trial: ReplyTrial): Promise<Trial> {
  const stored = (await engine.store.read(id)).slice(0, trial.length);
  const [opened] = stored;
  if (opened?.type !== "opened" || opened.agent === null)
    throw new GuichetError("not_found", `there is no conversation ${id}`);
  const whole = scopeOf(sessionOn(engine, id, stored.map(withoutHandOff)), opened.agent);
  const scope = trial.tools === "all" ? whole : { ...whole, agent: readerFrom(whole.agent) };
  const { journal } = scope;

  function resultWith(text: string | undefined, by: "guide" | "code"): Trial {
    const events = journal.events.slice(stored.length);
    const said = events.flatMap((event) => (event.type === "said" && event.by === by ? event.text : []));
    return { text: text ?? (said.join("\n\n") || undefined), offered: scope.offered?.[0], events };
  }

  if (await trial.intercept?.(codeTurnOf(scope, "code"))) return resultWith(undefined, "code");
  if (trial.note) journal.add({ type: "noted", text: trial.note });
  const ending = trial.useModel ? await runAgent(scope, { until: () => false }) : undefined;
  const hasNoModel = !ending || ending.ended === "model_unavailable" || ending.ended === "over_budget";
  const { guide = engine.guide } = trial;
  if (hasNoModel && guide && trial.tools === "all") await play(scope, guide);
  return resultWith(ending?.ended === "answered" ? ending.text : undefined, "guide");
}

/** What an action would offer this user, or else the outcome of the call. */
export async function tryCall(
  engine: Engine,
  { agent, user, language, tool, args }: CallTrial,
): Promise<Offered | Outcome> {
  const session = sessionOn(engine, engine.newId("trial"), []);
  session.journal.add({ type: "opened", agent: agent.name, user, locale: localeOf(language), language });
  const outcome = await callerFor(scopeOf(session, agent.name))(tool, args);
  return session.offered?.[0] ?? outcome;
}

/** One model call with no tools, such as for a translation. Its answer is not checked, so it is not for a user's eyes. */
export async function tryPrompt(engine: Engine, instructions: string, text: string): Promise<Trial> {
  const session = sessionOn(engine, engine.newId("trial"), []);
  const scope: Scope = { ...session, agent: defineAgent({ name: "writer", instructions, tools: [] }), thread: MAIN };
  scope.journal.add({ type: "message", key: "prompt", text, locale: "en" });
  const reply = await askModel(scope, { roomy: true, forceCall: false });
  return { text: (reply?.stop === "finished" && textOf(reply)) || undefined, events: scope.journal.events };
}

function sessionOn(engine: Engine, id: string, events: JournalEvent[]): Session {
  const spent = { steps: 0, tokens: 0, since: engine.clock.now() };
  return { engine, journal: new Journal(id, events, NOWHERE, engine.clock.now), spent, offered: [] };
}

/**
 * The door is shut while staff have a conversation. The event is replaced, since others refer to their positions. The
 * rest are copied, so that what is worked out from this journal is never taken to hold for the real one.
 */
function withoutHandOff(event: JournalEvent): JournalEvent {
  return event.type === "handed_off" ? { type: "turn_ended", at: event.at } : { ...event };
}

function readerFrom(agent: Agent): Agent {
  const { name, requires, model, settings, steps, instructionsFor } = agent;
  const tools = [...agent.tools.values()].filter(({ kind }) => kind === "read");
  return defineAgent({
    name,
    instructions: instructionsFor ?? agent.instructions,
    requires,
    model,
    settings,
    steps,
    tools,
  });
}
