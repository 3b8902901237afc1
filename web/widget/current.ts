// The conversation that is shown: opening it, and keeping its view and its language up to date.
import { answerOf, eventsOf, isProblem, Problem, type View } from "./api.ts";
import type { Localizer } from "./language.ts";
import { pause } from "./retry.ts";
import type { Session } from "./session.ts";
import { NO_CONVERSATION, type Store } from "./state.ts";

const FEED_SILENCE_MS = 50_000;

export class Current {
  /** Settles once it is known who is there. Nothing is opened or listed before. */
  identified: Promise<void> = Promise.resolve();
  readonly #store: Store;
  readonly #session: Session;
  readonly #localizer: Localizer;
  #feed: AbortController | undefined;
  #feedViews = 0;

  constructor(store: Store, session: Session, localizer: Localizer) {
    this.#store = store;
    this.#session = session;
    this.#localizer = localizer;
  }

  /** Opens a conversation, unless there is one. */
  async open(): Promise<void> {
    await this.identified;
    if (this.#session.saved.id) return;
    await this.#session.open(this.#store.state.settings?.locale);
    this.follow();
  }

  /** Drops all that is shown, and starts again from the conversation that the session now has, if any. */
  reset(): void {
    this.#store.set({ ...NO_CONVERSATION, seen: this.#session.saved.seen ?? 0 });
    this.followLanguage();
    this.follow();
  }

  /** For when the server has refused `token`. A customer gets another. Returns false if the conversation is lost. */
  async renew(token: string | undefined): Promise<boolean> {
    const session = this.#session;
    const { id } = session.saved;
    const isStillHeld = () => session.saved.token === token;
    const renewed = id && isStillHeld() ? await session.tokenFor(id) : undefined;
    if (!isStillHeld()) return session.saved.id === id;
    if (renewed) {
      session.save({ token: renewed });
      this.follow();
      return true;
    }
    session.turnTo({});
    this.reset();
    this.#store.set({ trouble: "ended" });
    return false;
  }

  async refresh(): Promise<void> {
    const [{ id }, feedViews] = [this.#session.saved, this.#feedViews];
    const view = await answerOf<"GET /v1/conversations/{id}">(this.#session.call(`?after=${this.#store.lastId}`));
    if (this.#session.saved.id !== id) return;
    // What the feed said meanwhile may be newer. If it is older, the feed has more to come.
    this.#show(feedViews === this.#feedViews ? view : { ...view, ...this.#store.state.view, messages: view.messages });
  }

  /** A hidden tab gives up its connection: browsers allow only a few to one server. */
  follow(): void {
    this.unfollow();
    this.#feed = new AbortController();
    if (this.#session.saved.id && !document.hidden) void this.#listen(this.#feed.signal);
  }

  unfollow(): void {
    this.#feed?.abort();
  }

  async loadSettings(): Promise<void> {
    const settings = await this.#localizer.settingsIn(this.#session.saved.language, this.#store.state.settings);
    if (settings) this.#store.set({ settings, phrases: this.#localizer.phrasesOf(settings) });
  }

  /** If that fails, the labels stay as they are until the next message. */
  followLanguage(): void {
    this.loadSettings().catch(() => {});
  }

  async #listen(signal: AbortSignal): Promise<void> {
    const store = this.#store;
    for (let attempt = 0; !signal.aborted; await pause(attempt++)) {
      const { token } = this.#session.saved;
      try {
        const url = this.#session.url(`/events?after=${store.lastId}`);
        const feed = eventsOf<"GET /v1/conversations/{id}/events">(url, { token, signal }, FEED_SILENCE_MS);
        for await (const { data: view } of feed) {
          if (signal.aborted) return;
          attempt = 0;
          this.#feedViews++;
          this.#show(view);
          if (store.state.trouble === "offline") store.set({ trouble: undefined });
        }
      } catch (error) {
        if (signal.aborted) return;
        if (isProblem(error, 401)) await this.renew(token).catch(() => {});
        else if (attempt > 0 && !(error instanceof Problem)) store.set({ trouble: "offline" });
      }
    }
  }

  #show(view: View): void {
    const store = this.#store;
    const newer = view.messages.filter(({ id }) => id > store.lastId);
    store.set({ view: { ...view, messages: [...(store.state.view?.messages ?? []), ...newer] } });
    if (view.locale !== this.#session.saved.language) this.#session.save({ language: view.locale });
    this.followLanguage();
  }
}
