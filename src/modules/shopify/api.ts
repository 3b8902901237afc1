// Calls to the Admin API, within its budget of query cost.
import { setTimeout as sleep } from "node:timers/promises";
import { createAdminApiClient } from "@shopify/admin-api-client";
import { z } from "zod";
import { PlatformError } from "../../platform/error.ts";
import { GuichetError } from "../../runtime/index.ts";
import { whyShopIsClosed } from "./denials.ts";
import type { Tokens } from "./token.ts";

export const API_VERSION = "2026-10";

/** A GraphQL document, with the type of its data. */
export type Operation<Data> = string & { readonly data?: Data };

export type Page<Node> = { nodes: Node[]; pageInfo: { hasNextPage: boolean; endCursor: string | null } };

/** Shopify did not run the request, so it had no effect. After any other error, it may have. */
export class NotRun extends PlatformError {
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super("not_run", message, options);
    this.code = code;
  }
}

/** Shopify keeps the app out, and will until someone mends its credentials, its scopes or the shop's account. */
export class Denied extends NotRun {
  override readonly outcome = "refused";
}

/** A sync can wait, and leaves part of the budget to customers. */
export type Background = { signal?: AbortSignal };

const budgetSchema = z.object({
  maximumAvailable: z.number(),
  currentlyAvailable: z.number(),
  restoreRate: z.number().positive(),
});
type Budget = z.output<typeof budgetSchema>;
type Fault = { message?: string; path?: unknown[]; extensions?: { code?: string } };

/** A customer may be waiting, or a server about to stop. */
const FOREGROUND = { timeoutMs: 7_000, patienceMs: 6_000, reserve: 0 };
const BACKGROUND = { timeoutMs: 60_000, patienceMs: 300_000, reserve: 0.25 };
const LEAST_PAUSE_MS = 50;
const DEFAULT_PAUSE_MS = 1_000;
const NOT_RUN = ["THROTTLED", "MAX_COST_EXCEEDED"];
const DENIED = ["ACCESS_DENIED", "SHOP_INACTIVE"];

export class Api {
  readonly #shop: string;
  readonly #tokens: Tokens;
  readonly #fetch: typeof fetch;
  /** What each operation asked for the last time. */
  readonly #costs = new Map<string, number>();
  #budget: (Budget & { at: number }) | undefined;

  constructor(shop: string, tokens: Tokens, fetcher: typeof fetch) {
    this.#shop = shop;
    this.#tokens = tokens;
    this.#fetch = fetcher;
  }

  /** Tries again only what Shopify did not run, so a mutation never goes twice from here. */
  async run<Data>(operation: Operation<Data>, variables: object = {}, background?: Background): Promise<Data> {
    const { timeoutMs, patienceMs, reserve } = background ? BACKGROUND : FOREGROUND;
    const deadline = performance.now() + patienceMs;
    let refused: string | undefined;
    let pause = background ? this.#timeToAfford(operation, reserve) : 0;
    for (;;) {
      if (pause > 0) await sleep(pause, undefined, background);
      const token = await this.#token(refused);
      const signal = AbortSignal.any([
        AbortSignal.timeout(timeoutMs),
        ...(background?.signal ? [background.signal] : []),
      ]);
      try {
        return await this.#send(operation, { variables: { ...variables }, signal }, token);
      } catch (error) {
        const code = error instanceof NotRun ? error.code : undefined;
        const isExpired = code === "UNAUTHORIZED" && refused === undefined;
        const wait = this.#budget ? Math.max(LEAST_PAUSE_MS, this.#timeToAfford(operation, reserve)) : DEFAULT_PAUSE_MS;
        if (!isExpired && (code !== "THROTTLED" || performance.now() + wait > deadline)) throw error;
        if (isExpired) refused = token;
        pause = isExpired ? 0 : wait;
      }
    }
  }

  #token(refused: string | undefined): Promise<string> {
    return this.#tokens.get(refused).catch((cause: Error) => {
      const isRefused = cause instanceof GuichetError && cause.code === "bad_setting";
      throw new (isRefused ? Denied : NotRun)("NO_TOKEN", cause.message, { cause });
    });
  }

  async #send<Data>(
    operation: Operation<Data>,
    options: { variables: Record<string, unknown>; signal: AbortSignal },
    accessToken: string,
  ): Promise<Data> {
    const settings = { storeDomain: this.#shop, apiVersion: API_VERSION, userAgentPrefix: "Guichet" };
    // With no logger, the client would print a warning for each call once this version is old.
    const client = createAdminApiClient({ ...settings, accessToken, customFetchApi: this.#fetch, logger: () => {} });
    const { data, errors, extensions } = await client.request<Data>(String(operation), options);
    const { requestedQueryCost: cost, throttleStatus } = extensions?.cost ?? {};
    const budget = budgetSchema.safeParse(throttleStatus).data;
    if (budget) this.#budget = { ...budget, at: performance.now() };
    if (cost) this.#costs.set(operation, cost);
    if (!errors && data) return data;

    const status = errors?.networkStatusCode;
    const [fault]: Fault[] = Array.isArray(errors?.graphQLErrors) ? errors.graphQLErrors : [];
    const said = fault?.message ?? (status && status !== 200 ? `HTTP ${status}` : errors?.message);
    const [, type, name] = /(\w+) (\w+)/.exec(operation) ?? [];
    const message = `${this.#shop} ${status ? "answered with an error" : "gave no answer"} (${name}): ${said}`;
    if (status === 401) throw new Denied("UNAUTHORIZED", message);
    if (status === 429) throw new NotRun("THROTTLED", message);
    const whyClosed = whyShopIsClosed(status);
    if (whyClosed) throw new Denied("SHOP_CLOSED", `${message}: ${whyClosed}`);
    // A list may have 250 members, which a request about a long order can exceed.
    if (fault?.extensions?.code === "MAX_INPUT_SIZE_EXCEEDED") throw new PlatformError("refused", message);
    // A mutation has run if only a field of its answer was refused.
    const hasRun = type === "mutation" && (fault?.path?.length ?? 0) > 1;
    const code = hasRun ? "" : (fault?.extensions?.code ?? "");
    if (DENIED.includes(code)) throw new Denied(code, message);
    throw NOT_RUN.includes(code) ? new NotRun(code, message) : new Error(message);
  }

  #timeToAfford(operation: string, reserve: number): number {
    if (!this.#budget) return 0;
    const { maximumAvailable: most, currentlyAvailable: left, restoreRate, at } = this.#budget;
    const needed = Math.min(most, (this.#costs.get(operation) ?? 0) + most * reserve);
    return ((needed - left) / restoreRate) * 1000 - (performance.now() - at);
  }
}

/** All of a connection's nodes, of which `first` has the first. */
export async function allOf<Node>(
  first: Page<Node>,
  next: (after: string | null) => Promise<Page<Node> | undefined>,
): Promise<Node[]> {
  const nodes = [...first.nodes];
  for (let page: Page<Node> | undefined = first; page?.pageInfo.hasNextPage; ) {
    page = await next(page.pageInfo.endCursor);
    nodes.push(...(page?.nodes ?? []));
  }
  return nodes;
}

/** A value for Shopify's search language, in which it can then be nothing but a value. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}
