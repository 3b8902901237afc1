// The widget's state, and all that changes it. The server's transcript is the truth; streamed text is a preview.
import { answerOf, eventsOf, isProblem, Problem, type Said, type Settings, type View } from "./api.ts";
import type { Localizer, Phrases } from "./language.ts";
import type { Identity, Outgoing, Session } from "./session.ts";

export type Trouble = "offline" | "failed" | "slow_down" | "proposal_closed" | "ended";

export interface State {
  /** Undefined until the server has allowed this site. */
  settings?: Settings;
  phrases?: Phrases;
  isOpen: boolean;
  view?: View;
  outgoing?: Outgoing;
  /** The tool at work, and the checked text so far. */
  progress?: { tool?: string; text: string };
  deciding?: boolean;
  trouble?: Trouble;
  /** The sign-in form that stands in for the composer. */
  signIn?: "email" | "code";
  seen: number;
}

const FEED_SILENCE_MS = 50_000;
const TURN_SILENCE_MS = 120_000;
const CODE_LIFE_MS = 600_000;
const LONGEST_RETRY_MS = 15_000;

export class Chat {
  state: State = { isOpen: false, seen: 0 };
  onChange = () => {};
  readonly #session: Session;
  readonly #localizer: Localizer;
  #feed: AbortController | undefined;
  #feedViews = 0;
  #identified: Promise<void> = Promise.resolve();

  constructor(session: Session, localizer: Localizer) {
    this.#session = session;
    this.#localizer = localizer;
  }

  async start(identity: Identity): Promise<void> {
    const session = this.#session;
    void this.identify(identity);
    // A hidden tab gives up its connection: browsers allow only a few to one server.
    document.addEventListener("visibilitychange", () => this.#follow());
    addEventListener("storage", ({ key }) => {
      if (key !== session.storageKey) return;
      const { id, token } = session.saved;
      session.reload();
      if (session.saved.id !== id) this.#set({ view: undefined, seen: 0 });
      this.#followLanguage();
      if (session.saved.token !== token) this.#follow();
    });
    await this.#loadSettings();
    await this.#identified;
    if (Date.now() - (session.saved.codeAskedAt ?? 0) < CODE_LIFE_MS && !this.isIdentified)
      this.#set({ signIn: "code" });
    if (session.saved.id && session.saved.outgoing) await this.#deliver(session.saved.outgoing);
  }

  identify(identity: Identity): Promise<void> {
    this.#identified = this.#identified.then(async () => {
      const { id } = this.#session.saved;
      this.#feed?.abort();
      // If it is not known who is there, nobody's conversation is shown.
      await this.#session.identify(identity).catch(() => this.#session.forget());
      if (this.#session.saved.id !== id) this.#clear();
      this.#set({ seen: this.#session.saved.seen ?? 0, ...(identity && { signIn: undefined }) });
      this.#follow();
    });
    return this.#identified;
  }

  setOpen(isOpen: boolean): void {
    this.#set({ isOpen });
  }

  /** Returns false if the server refused the message. */
  send({ label, text = label, choice }: Said): Promise<boolean> {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    return this.#deliver({ text, choice, key, after: this.#lastId });
  }

  async decide(proposal: string, decision: "confirm" | "decline"): Promise<void> {
    this.#set({ deciding: true, trouble: undefined });
    try {
      await this.#session.call(`/proposals/${proposal}/${decision}`, {});
    } catch (error) {
      this.#report(error);
    }
    await this.#refresh().catch(() => {});
    this.#set({ deciding: false });
  }

  showSignIn(signIn: State["signIn"]): void {
    if (this.#session.saved.id) this.#session.save({ codeAskedAt: signIn === "code" ? Date.now() : undefined });
    this.#set({ signIn });
  }

  async askCode(email: string): Promise<void> {
    await this.#open();
    await this.#session.call("/sign-in/email", { email });
    this.showSignIn("code");
  }

  async signIn(code: string): Promise<void> {
    // The old token is about to stop working, and its feed must not take that for the end of the conversation.
    this.#feed?.abort();
    try {
      const signedIn = this.#session.call("/sign-in/code", { code });
      this.#session.save(await answerOf<"POST /v1/conversations/{id}/sign-in/code">(signedIn));
    } finally {
      this.#follow();
    }
  }

  async leaveAddress(email: string): Promise<void> {
    await this.#session.call("/reply-address", { email });
    const { view } = this.state;
    this.#set({ view: view && { ...view, reachable_by_email: true } });
  }

  markSeen(): void {
    const [message, { seen, view }] = [this.#lastId, this.state];
    if (message <= seen || document.hidden) return;
    this.#session.save({ seen: message });
    this.#set({ seen: message });
    const wouldBeMailed = view?.messages.some((it) => it.id > seen && (it.by === "staff" || it.by === "code"));
    // At worst, the customer is mailed something that they have read.
    if (wouldBeMailed) this.#session.call("/seen", { message }).catch(() => {});
  }

  startOver(): void {
    this.#session.forget();
    this.#clear();
  }

  /** Whether the shop's page has named a customer. */
  get isIdentified(): boolean {
    return this.#session.hasIdentity;
  }

  get #lastId(): number {
    return this.state.view?.messages.at(-1)?.id ?? 0;
  }

  async #open(): Promise<void> {
    await this.#identified;
    if (this.#session.saved.id) return;
    await this.#session.open(this.state.settings?.locale);
    this.#follow();
  }

  /** Tries until the server answers, across reloads too. */
  async #deliver(outgoing: Outgoing): Promise<boolean> {
    const isWanted = () => this.state.outgoing === outgoing;
    let isDelivered = false;
    this.#set({ outgoing, trouble: undefined });
    for (let attempt = 0; isWanted() && !isDelivered; attempt++) {
      try {
        await this.#open();
        this.#session.save({ outgoing });
        await this.#stream(outgoing);
        await this.#refresh();
        isDelivered = true;
      } catch (error) {
        if (isWanted()) this.#report(error);
        if (error instanceof Problem && error.status !== 503) break;
        await pause(attempt);
      }
    }
    if (!isWanted()) return isDelivered;
    this.#session.save({ outgoing: undefined });
    this.#set({ outgoing: undefined, progress: undefined });
    return isDelivered;
  }

  async #stream(outgoing: Outgoing): Promise<void> {
    const { text, choice, key } = outgoing;
    const call = { token: this.#session.saved.token, body: { text, choice }, headers: { "idempotency-key": key } };
    let preview = "";
    const url = this.#session.url("/messages");
    for await (const { event, data } of eventsOf<"POST /v1/conversations/{id}/messages">(url, call, TURN_SILENCE_MS)) {
      if (event === "problem") throw new Problem(data);
      if (event === "turn" || this.state.outgoing !== outgoing) return this.#set({ trouble: undefined });
      preview = event === "text" ? preview + data.text : "";
      const lastTool = event === "discard" ? undefined : this.state.progress?.tool;
      const tool = event === "tool" ? data.tool : lastTool;
      this.#set({ progress: { tool, text: preview }, trouble: undefined });
    }
    throw new Error("the answer was cut off");
  }

  async #refresh(): Promise<void> {
    const [{ id }, feedViews] = [this.#session.saved, this.#feedViews];
    const view = await answerOf<"GET /v1/conversations/{id}">(this.#session.call(`?after=${this.#lastId}`));
    if (this.#session.saved.id !== id) return;
    // What the feed said meanwhile may be newer. If it is older, the feed has more to come.
    this.#show(feedViews === this.#feedViews ? view : { ...view, ...this.state.view, messages: view.messages });
  }

  #follow(): void {
    this.#feed?.abort();
    this.#feed = new AbortController();
    if (this.#session.saved.id && !document.hidden) void this.#listen(this.#feed.signal);
  }

  async #listen(signal: AbortSignal): Promise<void> {
    for (let attempt = 0; !signal.aborted; await pause(attempt++)) {
      const { token } = this.#session.saved;
      try {
        const url = this.#session.url(`/events?after=${this.#lastId}`);
        const feed = eventsOf<"GET /v1/conversations/{id}/events">(url, { token, signal }, FEED_SILENCE_MS);
        for await (const { data: view } of feed) {
          attempt = 0;
          this.#feedViews++;
          this.#show(view);
          if (this.state.trouble === "offline") this.#set({ trouble: undefined });
        }
      } catch (error) {
        if (signal.aborted || token !== this.#session.saved.token) continue;
        if (isProblem(error, 401)) this.#report(error);
        else if (attempt > 0 && !(error instanceof Problem)) this.#set({ trouble: "offline" });
      }
    }
  }

  #show(view: View): void {
    const newer = view.messages.filter(({ id }) => id > this.#lastId);
    this.#set({ view: { ...view, messages: [...(this.state.view?.messages ?? []), ...newer] } });
    if (view.locale !== this.#session.saved.language) this.#session.save({ language: view.locale });
    this.#followLanguage();
  }

  async #loadSettings(): Promise<void> {
    const settings = await this.#localizer.settingsIn(this.#session.saved.language, this.state.settings);
    if (settings) this.#set({ settings, phrases: this.#localizer.phrasesOf(settings) });
  }

  /** If that fails, the labels stay as they are until the next message. */
  #followLanguage(): void {
    this.#loadSettings().catch(() => {});
  }

  #report(error: unknown): void {
    const troubles: Record<number, Trouble> = { 401: "ended", 409: "proposal_closed", 429: "slow_down" };
    const trouble = error instanceof Problem ? (troubles[error.status] ?? "failed") : "offline";
    if (trouble === "ended") this.startOver();
    this.#set({ trouble, progress: undefined });
  }

  #clear(): void {
    this.#feed?.abort();
    this.#set({
      view: undefined,
      outgoing: undefined,
      progress: undefined,
      trouble: undefined,
      signIn: undefined,
      seen: 0,
    });
    this.#followLanguage();
  }

  #set(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    this.onChange();
  }
}

/** Longer each time, and over as soon as the network is back. */
function pause(attempt: number): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      removeEventListener("online", end);
      resolve();
    };
    setTimeout(end, Math.min(500 * 2 ** attempt, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2));
    addEventListener("online", end);
  });
}
