// On a phone the widget covers the page, so Back must close it. It adds one entry to the history for that.

const MARK = "guichetIsOpen";

export class BackButton {
  readonly #close: () => void;
  #isArmed = false;
  /** Whether the entry that was current until now is ours, and the page's address there. */
  #isOnOurs = isOurs(history.state);
  #address = location.href;
  /** Whether we have asked to go back, and the browser has not done it yet. */
  #isLeaving = false;

  constructor(close: () => void) {
    this.#close = close;
    addEventListener("popstate", (event) => this.#onPop(event), { capture: true });
  }

  /** The entry has the page's own address and state, so that its router finds nothing strange there. */
  arm(): void {
    this.#isArmed = true;
    if (this.#isLeaving) return;
    const state = { ...(typeof history.state === "object" && history.state), [MARK]: true };
    // Routers and analytics replace `history.pushState`, and would count a page view.
    if (!isOurs(history.state)) History.prototype.pushState.call(history, state, "");
    this.#isOnOurs = true;
    this.#address = location.href;
  }

  /** Leaves the entry in place. Going back could undo a navigation that the page is starting. */
  disarm(): void {
    this.#isArmed = false;
  }

  /** For when the customer has closed the widget in another way than Back. */
  dropEntry(): void {
    if (this.#isLeaving || !isOurs(history.state)) return;
    this.#isLeaving = true;
    history.back();
  }

  #onPop(event: PopStateEvent): void {
    const hasLeftOurs = this.#isOnOurs && !isOurs(event.state) && location.href === this.#address;
    const wasAsked = this.#isLeaving;
    this.#isOnOurs = isOurs(event.state);
    this.#address = location.href;
    this.#isLeaving = false;
    // The page has not moved, and a router that heard of this would draw it again.
    if (hasLeftOurs && (wasAsked || this.#isArmed)) event.stopImmediatePropagation();

    if (!this.#isArmed) return;
    // It was opened again before the browser had gone back.
    if (wasAsked) this.arm();
    else this.#close();
  }
}

function isOurs(state: unknown): boolean {
  return MARK in Object(state);
}
