// Which conversation this browser has, kept across reloads and shared between tabs.
import type { Body } from "../api-types.ts";
import { answerOf, type Call, isProblem, request } from "./api.ts";

/** A message that the server has not answered yet. Its key makes sending it again harmless. */
export type Outgoing = Body<"POST /v1/conversations/{id}/messages"> & { key: string; after: number };

interface Saved {
  id?: string;
  token?: string;
  /** The customer whom the shop's page signed in. */
  shopCustomer?: string;
  /** The conversation's language, so that the next page starts in it. */
  language?: string;
  outgoing?: Outgoing;
  seen?: number;
  /** When a sign-in code was asked for. A phone may reload the page while its owner looks at their mail. */
  codeAskedAt?: number;
}

/** The shop's JWT, a function that fetches a fresh one, or null for a guest. */
export type Identity = string | null | (() => Promise<string | null>);

export class Session {
  readonly server: string;
  readonly storageKey: string;
  saved: Saved = {};
  #identity: Identity = null;

  constructor(server: string) {
    this.server = server;
    this.storageKey = `guichet ${server}`;
    this.reload();
  }

  get hasIdentity(): boolean {
    return Boolean(this.#identity);
  }

  reload(): void {
    try {
      this.saved = JSON.parse(localStorage.getItem(this.storageKey) ?? "{}") ?? {};
    } catch {
      // Storage is blocked, so the conversation lasts as long as the page.
    }
  }

  save(changes: Saved): void {
    this.saved = { ...this.saved, ...changes };
    try {
      localStorage.setItem(this.storageKey, JSON.stringify(this.saved));
    } catch {
      // As above.
    }
  }

  forget(): void {
    this.saved = {};
    this.save({});
  }

  url(path: string): string {
    return `${this.server}/v1/conversations/${this.saved.id}${path}`;
  }

  call(path: string, body?: Call["body"]): Promise<Response> {
    return request(this.url(path), { token: this.saved.token, body });
  }

  /** A guest's conversation follows them as they sign in to the shop. A customer's is dropped as they sign out. */
  async identify(identity: Identity): Promise<void> {
    this.#identity = identity;
    if (!this.saved.id) return;
    const jwt = await this.#jwt();
    const shopCustomer = jwt === null ? undefined : subjectOf(jwt);
    if (shopCustomer === this.saved.shopCustomer) return;
    if (this.saved.shopCustomer !== undefined) return this.forget();
    try {
      const { token } = await answerOf<"POST /v1/conversations/{id}/sign-in/jwt">(this.call("/sign-in/jwt", { jwt }));
      this.save({ token, shopCustomer });
    } catch {
      // It may be someone else's, who signed in by e-mail.
      this.forget();
    }
  }

  async open(locale: string | undefined): Promise<void> {
    const open = async (jwt: string | null) => {
      const response = request(`${this.server}/v1/conversations`, { token: jwt ?? undefined, body: { locale } });
      const { id, token } = await answerOf<"POST /v1/conversations">(response);
      this.save({ id, token, shopCustomer: jwt === null ? undefined : subjectOf(jwt) });
    };
    await open(await this.#jwt()).catch((error) => {
      if (!isProblem(error, 401)) throw error;
      console.warn(`Guichet: going on as a guest, because ${error.message}`);
      this.#identity = null;
      return open(null);
    });
  }

  async #jwt(): Promise<string | null> {
    return (typeof this.#identity === "function" ? await this.#identity() : this.#identity) || null;
  }
}

/** Only to notice a change of customer. The server is the one that checks the token. */
function subjectOf(jwt: string): string | undefined {
  try {
    return JSON.parse(atob((jwt.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/"))).sub;
  } catch {
    return undefined;
  }
}
