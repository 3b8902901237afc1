// The other conversations: a customer's, which the server lists, and those that this browser has left.
import { answerOf, isProblem, request, type Summary } from "./api.ts";
import type { Current } from "./current.ts";
import type { Session } from "./session.ts";
import { isBusy, isWithStaff, type Store } from "./state.ts";
import type { Kept } from "./storage.ts";

const MAX_KEPT = 10;
const CHECK_EVERY_MS = 30_000;
/** A conversation that is younger is taken up in a browser that has none. */
const RECENT_MS = 24 * 3_600_000;

export class History {
  readonly #store: Store;
  readonly #session: Session;
  readonly #current: Current;
  #loads = 0;

  constructor(store: Store, session: Session, current: Current) {
    this.#store = store;
    this.#session = session;
    this.#current = current;
  }

  /** Only the current conversation has a live feed, so the others are asked about while an answer may come. */
  watch(): void {
    setInterval(() => this.#awaitsAnswer && this.update(), CHECK_EVERY_MS);
    this.update();
  }

  /** A closed widget costs the server nothing unless an answer may come. If this fails, the list stays as it is. */
  update(): void {
    if (!document.hidden && (this.#store.state.isOpen || this.#awaitsAnswer)) this.#load().catch(() => {});
  }

  /** For when the person in this browser has changed. */
  clear(): void {
    this.#loads++;
    this.#store.set({ others: [] });
  }

  /** A guest's conversation is dropped, unless staff are to answer in it. */
  startOver(): void {
    const left = this.#asKept().filter(({ isGuest, isAwaited }) => isAwaited || !isGuest);
    this.#session.turnTo({}, this.#keptWith(left));
    this.#current.reset();
    this.update();
  }

  async show(id: string): Promise<void> {
    try {
      const known = this.#session.kept.find((it) => it.id === id);
      const token = known?.token ?? (await this.#session.tokenFor(id));
      if (token) await this.#turnTo({ id, token, seen: known?.seen }, known?.isGuest);
      else this.#store.set({ trouble: "failed" });
    } catch {
      this.#store.set({ trouble: "failed" });
    }
  }

  get #awaitsAnswer(): boolean {
    return this.#session.kept.some(({ isAwaited }) => isAwaited);
  }

  async #turnTo(conversation: { id: string; token: string; seen?: number }, isGuests = false): Promise<void> {
    const [store, session] = [this.#store, this.#session];
    const jwt = isGuests ? await session.jwt() : null;
    this.#current.unfollow();
    session.turnTo(
      conversation,
      this.#keptWith(this.#asKept()).filter(({ id }) => id !== conversation.id),
    );
    // It was left before its owner signed in to the shop. If this fails, they go on in it as a guest.
    if (jwt) await session.signInWith(jwt).catch(() => {});
    store.set({ others: store.state.others.filter(({ id }) => id !== conversation.id) });
    this.#current.reset();
    this.update();
  }

  async #load(): Promise<void> {
    const session = this.#session;
    await this.#current.identified;
    const load = ++this.#loads;
    const listed = await this.#listed();
    const unlisted = session.kept.filter(({ id }) => !listed.some((it) => it.id === id));
    const summaries = [...listed, ...(await Promise.all(unlisted.map((it) => this.#summaryOf(it)))).flat()];
    if (load !== this.#loads) return;

    const others = summaries
      .filter(({ id }) => id !== session.saved.id)
      .map((it) => ({ ...it, isUnread: session.kept.some(({ id, seen }) => id === it.id && it.last_answer > seen) }));
    this.#store.set({ others });
    if (session.kept.length > 0) {
      const isAwaited = (id: string) => others.some((it) => it.id === id && (it.with_staff || it.isUnread));
      session.save({ kept: session.kept.map((it) => ({ ...it, isAwaited: isAwaited(it.id) })) });
    }
    await this.#takeUp(listed, load);
  }

  /** A browser in which nothing has been said goes on where the customer left off in another. */
  async #takeUp(listed: Summary[], load: number): Promise<void> {
    const isBlank = () => {
      const { state } = this.#store;
      const isEmpty = !this.#session.saved.id || state.view?.messages.length === 0;
      return isEmpty && this.#session.kept.length === 0 && !isBusy(state) && state.uploads.length === 0;
    };
    const ongoing = listed.find((it) => it.with_staff || Date.now() - Date.parse(it.updated_at) < RECENT_MS);
    if (!ongoing || !isBlank()) return;
    const token = await this.#session.tokenFor(ongoing.id);
    if (token && isBlank() && load === this.#loads) await this.#turnTo({ id: ongoing.id, token });
  }

  async #listed(): Promise<Summary[]> {
    const token = await this.#session.credential();
    if (!token) return [];
    try {
      const response = request(`${this.#session.server}/v1/conversations`, { token });
      return (await answerOf<"GET /v1/conversations">(response)).items;
    } catch (error) {
      if (isProblem(error, 401)) return [];
      throw error;
    }
  }

  /** Empty if its token has expired, and it is then forgotten. */
  async #summaryOf({ id, token }: Kept): Promise<Summary[]> {
    const session = this.#session;
    try {
      return [await answerOf<"GET /v1/conversations/{id}/summary">(request(session.url("/summary", id), { token }))];
    } catch (error) {
      if (!isProblem(error, 401)) throw error;
      session.save({ kept: session.kept.filter((it) => it.id !== id) });
      return [];
    }
  }

  /** The current conversation, unless there is none or nothing was said in it. One that has not loaded is kept in case. */
  #asKept(): Kept[] {
    const { id, token } = this.#session.saved;
    const { view, seen } = this.#store.state;
    if (!id || !token || view?.messages.length === 0) return [];
    return [{ id, token, seen, isGuest: view?.customer_id === null, isAwaited: !view || isWithStaff(view) }];
  }

  /** Those in which no answer is awaited are the first to make room. */
  #keptWith(left: Kept[]): Kept[] {
    const all = [...left, ...this.#session.kept];
    return all.sort((a, b) => Number(b.isAwaited) - Number(a.isAwaited)).slice(0, MAX_KEPT);
  }
}
