import { type Action, GuichetError, type Read, type Runtime } from "../runtime/index.ts";
import { storedMessages } from "./history.ts";
import { problemOf, problemResponse } from "./problems.ts";
import { checkedId, readPost } from "./request.ts";
import { streamTurn } from "./stream.ts";

/** As long as the ids that `useChat` makes. It stops a page from giving all its guests one chat, such as "support". */
const MIN_GUEST_ID_CHARS = 16;

type OpenOptions<Data, Context> = NonNullable<Parameters<Runtime<Data, Context>["open"]>[0]>;

/** What `runtime.open` takes, whose `key` is always the chat's id. A guest's `user` is null, and cannot be left out by mistake. */
type Identity<Data, Context> = OpenOptions<Data, Context> & { user: string | null };

type Nobody = null | undefined;

interface ChatOptions<Data, Context> {
  /** Your own sign-in. Null or undefined answers 401. It must not read the request's body. */
  identify(request: Request): Identity<Data, Context> | Nobody | Promise<Identity<Data, Context> | Nobody>;
  /** The tools whose input and output the page may see. Of the others it gets the name, and whether the call worked. */
  show?: readonly Pick<Read | Action, "name" | "kind">[];
  /** Gets the details of the failures that the client sees as `internal`. Default: standard error. */
  onError?(error: unknown): void;
}

/**
 * A route for the AI SDK's `useChat`. A POST takes a turn and streams it, and a GET with `?id=` gives a chat's messages.
 *
 * @example
 * export const POST = chatHandler(runtime, { identify: async (request) => ({ user: await userOf(request) }) });
 */
export function chatHandler<Data, Context>(
  runtime: Runtime<Data, Context>,
  options: NoInfer<ChatOptions<Data, Context>>,
): (request: Request) => Promise<Response> {
  const {
    identify,
    show = [],
    onError = (error) => console.error("guichet: the chat handler failed:", error),
  } = options;
  // A sub-agent's or a plan's output holds the results of other tools, which may not be in `show`.
  const shown = new Set(show.filter(({ kind }) => kind === "read" || kind === "action").map(({ name }) => name));
  const toProblem = (error: unknown) => problemOf(error, onError);

  async function post(request: Request, identity: Identity<Data, Context>): Promise<Response> {
    const { chat, input } = await readPost(request);
    const keyed = withKey(identity, chat);
    // Only a message starts a conversation.
    const conversation = await ("key" in input ? runtime.open(keyed) : runtime.find(keyed));
    return streamTurn({ conversation, input, shown }, request, toProblem);
  }

  async function get(request: Request, identity: Identity<Data, Context>): Promise<Response> {
    const { pathname, searchParams } = new URL(request.url);
    const headers = { "cache-control": "no-store" };
    // The client asks here for a stream to resume. There is none, as a turn stops when its client goes.
    if (pathname.endsWith("/stream") && !searchParams.has("id")) return new Response(null, { status: 204, headers });
    const conversation = await runtime.find(withKey(identity, checkedId(searchParams.get("id"), "the query's `id`")));
    return Response.json(await storedMessages(conversation, shown).catch(noneIfNotFound), { headers });
  }

  return async (request) => {
    try {
      const { method } = request;
      if (method !== "POST" && method !== "GET") throw new GuichetError("wrong_method", "use GET or POST");
      const identity = await identify(request);
      if (!identity) throw new GuichetError("unauthorized", "sign in first");
      return await (method === "POST" ? post(request, identity) : get(request, identity));
    } catch (error) {
      return problemResponse(toProblem(error));
    }
  };
}

function withKey<Who extends { user: string | null }>(identity: Who, key: string) {
  if (identity.user === undefined) throw new TypeError("identify must give a `user`, which is null for a guest");
  if (identity.user === null && key.length < MIN_GUEST_ID_CHARS)
    throw new GuichetError("bad_input", `a guest's chat needs a random id of ${MIN_GUEST_ID_CHARS} characters or more`);
  return { ...identity, key };
}

function noneIfNotFound(error: unknown): [] {
  if (error instanceof GuichetError && error.code === "not_found") return [];
  throw error;
}
