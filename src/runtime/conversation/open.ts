import { type Locale, localeOf } from "../../lang/language.ts";
import { storedContext, type WithContext } from "../context.ts";
import { GuichetError, hasCode } from "../errors.ts";
import { headerOf } from "../journal/queries.ts";
import { canonical } from "../json.ts";
import { fingerprint } from "../model/fingerprint.ts";
import type { Engine } from "../scope.ts";
import type { Agent } from "../tools/agent.ts";
import { instructed } from "../tools/in-context.ts";
import { Conversation } from "./conversation.ts";

export type OpenOptions<Data = unknown, Context = unknown> = WithContext<Context> & {
  /** Who your own sign-in says it is; null or nothing is a guest. */
  user?: string | null;
  /** The language to start in, such as `de` or `de-AT`. Default: `locale`. English stands in for an unknown one. */
  language?: string;
  locale?: Locale;
  agent?: Agent<Data, never>;
  /** Opening again with the same key, user, context and agent gives the same conversation, in any process. */
  key?: string;
};

export async function openConversation(engine: Engine, options: OpenOptions = {}): Promise<Conversation> {
  const { user = null, key } = options;
  const context = storedContext(options.context);
  const agent = agentOf(engine, options);
  // This throws if the instructions do not fit the context, which is better here than in front of the user.
  instructed(agent, context);
  const tag = options.language ?? options.locale;
  const language = tag === undefined ? undefined : engine.languages.find(tag)?.code;
  const spoken = { locale: localeOf(language), language, isLanguageAssumed: language === undefined || undefined };
  const id = key === undefined ? engine.newId("conv") : idFor(engine, options);
  const opened = { type: "opened", agent: agent.name, user, context, ...spoken, at: engine.clock.now() } as const;
  try {
    await engine.store.append(id, 0, [opened]);
  } catch (error) {
    if (key === undefined || !hasCode(error, "stale_write")) throw error;
    await requireSameUser(engine, id, user);
  }
  return new Conversation(engine, id);
}

/** What `openConversation` would give for a key, without storing anything. It need not exist. */
export async function findConversation(engine: Engine, options: OpenOptions): Promise<Conversation> {
  const id = idFor(engine, options);
  await requireSameUser(engine, id, options.user ?? null);
  return new Conversation(engine, id);
}

function agentOf({ agents }: Engine, { agent }: OpenOptions): Agent {
  return agent ? agents.current(agent) : agents.agents[0];
}

function idFor(engine: Engine, options: OpenOptions): string {
  const { user, context, key } = options;
  return `conv_${fingerprint(canonical([agentOf(engine, options).name, user, storedContext(context), key]))}`;
}

/** A guest's key must not lead into what was said after someone signed in. */
async function requireSameUser({ store }: Engine, id: string, user: string | null): Promise<void> {
  if (user === null && headerOf(await store.read(id)).user !== null)
    throw new GuichetError("other_user", "someone has signed in to the conversation with that key");
}
