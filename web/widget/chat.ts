// Puts the widget's parts together, and has what concerns them all: starting, and who is signed in.
import { answerOf, isProblem } from "./api.ts";
import { Courier } from "./courier.ts";
import { Current } from "./current.ts";
import { Files } from "./files.ts";
import { History } from "./history.ts";
import type { Localizer } from "./language.ts";
import type { Identity, Session } from "./session.ts";
import { type State, Store } from "./state.ts";

const CODE_LIFE_MS = 600_000;

export class Chat {
  readonly store = new Store();
  readonly session: Session;
  readonly courier: Courier;
  readonly files: Files;
  readonly history: History;
  readonly #current: Current;

  constructor(session: Session, localizer: Localizer) {
    this.session = session;
    this.#current = new Current(this.store, session, localizer);
    this.courier = new Courier(this.store, session, this.#current, () => this.history.startOver());
    this.files = new Files(this.store, session, this.#current);
    this.history = new History(this.store, session, this.#current);
  }

  get state(): State {
    return this.store.state;
  }

  async start(identity: Identity): Promise<void> {
    const { session } = this;
    // Before `identify`, whose own request for the labels would otherwise take this one's place.
    const loaded = this.#current.loadSettings();
    await Promise.all([loaded, this.identify(identity)]);
    document.addEventListener("visibilitychange", () => {
      this.#current.follow();
      this.history.update();
    });
    addEventListener("storage", ({ key }) => key === session.key && this.#followOtherTab());
    const awaitsCode = Date.now() - (session.saved.codeAskedAt ?? 0) < CODE_LIFE_MS;
    if (awaitsCode && !session.hasIdentity) this.store.set({ signIn: "code" });
    this.history.watch();
    await this.courier.finishSaved();
  }

  identify(identity: Identity): Promise<void> {
    const [{ session }, current] = [this, this.#current];
    current.identified = current.identified.then(async () => {
      const { id } = session.saved;
      current.unfollow();
      this.history.clear();
      // If it is not known who is there, nobody's conversation is shown.
      await session.identify(identity).catch(() => session.signOut());
      if (session.saved.id !== id) this.#forgetShown();
      this.store.set({ seen: session.saved.seen ?? 0, ...(identity && { signIn: undefined }) });
      current.follow();
      if (this.state.settings) this.history.update();
    });
    return current.identified;
  }

  setOpen(isOpen: boolean): void {
    this.store.set({ isOpen });
    if (isOpen && this.state.settings) this.history.update();
  }

  showSignIn(signIn: State["signIn"]): void {
    if (this.session.saved.id) this.session.save({ codeAskedAt: signIn === "code" ? Date.now() : undefined });
    this.store.set({ signIn });
  }

  async askCode(email: string): Promise<void> {
    await this.#current.open();
    await this.session.call("/sign-in/email", { email });
    this.showSignIn("code");
  }

  async signIn(code: string): Promise<void> {
    const { session } = this;
    // The old token is about to stop working, and its feed must not take that for the end of the conversation.
    this.#current.unfollow();
    try {
      const response = session.call("/sign-in/code", { code });
      const signedIn = await answerOf<"POST /v1/conversations/{id}/sign-in/code">(response);
      session.endSession();
      session.save(signedIn);
    } finally {
      this.#current.follow();
    }
    this.history.update();
  }

  signOut(): void {
    this.session.signOut();
    this.#forgetShown();
  }

  /** Goes back to the assistant while staff have not answered. */
  async resume(): Promise<void> {
    this.store.set({ trouble: undefined });
    try {
      await this.session.call("/resume", {});
      await this.#current.refresh();
    } catch (error) {
      // With 409, staff have just answered, and the feed brings that.
      if (!isProblem(error, 409)) this.store.set({ trouble: "failed" });
    }
  }

  async leaveAddress(email: string): Promise<void> {
    await this.session.call("/reply-address", { email });
    const { view } = this.state;
    this.store.set({ view: view && { ...view, reachable_by_email: true } });
  }

  markSeen(): void {
    const [message, { seen, view }] = [this.store.lastId, this.state];
    if (message <= seen || document.hidden) return;
    this.session.save({ seen: message });
    this.store.set({ seen: message });
    const wouldBeMailed = view?.messages.some((it) => it.id > seen && (it.by === "staff" || it.by === "code"));
    // At worst, the customer is mailed something that they have read.
    if (wouldBeMailed) this.session.call("/seen", { message }).catch(() => {});
  }

  #followOtherTab(): void {
    const before = this.session.saved;
    this.session.reload();
    const { id, token, session } = this.session.saved;
    if (id !== before.id || session !== before.session) {
      this.#forgetShown();
      this.history.update();
    } else if (token !== before.token) this.#current.follow();
    this.store.set({ ratedAt: this.session.saved.ratedAt });
    this.#current.followLanguage();
  }

  #forgetShown(): void {
    this.files.clear();
    this.history.clear();
    this.#current.reset();
  }
}
