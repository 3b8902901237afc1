// Gets what the customer says or decides to the server. It tries until there is an answer, across reloads too.
import { type Attachment, eventsOf, isProblem, Problem, type Said } from "./api.ts";
import type { Current } from "./current.ts";
import { mayPass, pause } from "./retry.ts";
import type { Session } from "./session.ts";
import { hasArrived, type State, type Store } from "./state.ts";
import type { Decision, Outgoing } from "./storage.ts";

const TURN_SILENCE_MS = 120_000;

export class Courier {
  readonly #store: Store;
  readonly #session: Session;
  readonly #current: Current;
  readonly #startOver: () => void;

  constructor(store: Store, session: Session, current: Current, startOver: () => void) {
    this.#store = store;
    this.#session = session;
    this.#current = current;
    this.#startOver = startOver;
  }

  /** Takes up what the page before this one left unanswered. */
  async finishSaved(): Promise<void> {
    const { id, outgoing, decision } = this.#session.saved;
    if (id && decision) await this.decide(decision);
    if (id && outgoing) await this.#deliver(outgoing);
  }

  /** Returns false if the server refused the message. */
  send({ label, text = label, choice }: Said, files?: Attachment[]): Promise<boolean> {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    return this.#deliver({ text, choice, files, key, after: this.#store.lastId });
  }

  /** It does not wait for the answer to what was sent before, only for the server to have that. */
  async askForPerson(label: string): Promise<void> {
    const store = this.#store;
    store.set({ wantsPerson: true });
    await store.until((state) => !isOnItsWay(state));
    const { wantsPerson, view } = store.state;
    if (wantsPerson && view?.state !== "with_human") void this.send({ label, choice: { kind: "person" } });
    store.set({ wantsPerson: false });
  }

  async decide(decision: Decision): Promise<void> {
    const { proposal, answer } = decision;
    await this.#carry("decision", decision, async () => {
      try {
        await this.#session.call(`/proposals/${proposal}/${answer}`, {}, AbortSignal.timeout(TURN_SILENCE_MS));
      } catch (error) {
        if (!isProblem(error, 409)) throw error;
        // An offer that is over need not be declined, and an earlier try may be what ended it.
        if (answer === "confirm") this.#store.report(error);
      }
    });
  }

  /** A message for which its conversation has no room starts a new one. */
  async #deliver(outgoing: Outgoing): Promise<boolean> {
    let isFull = false;
    const isDelivered = await this.#carry("outgoing", outgoing, () =>
      this.#stream(outgoing).catch((error) => {
        isFull = error instanceof Problem && error.code === "conversation_full";
        if (!isFull) throw error;
      }),
    );
    if (!isFull) return isDelivered;
    this.#startOver();
    // Its files belong to the full conversation, so the customer gets the text back, to attach them again.
    return !outgoing.files?.length && this.#deliver({ ...outgoing, after: 0 });
  }

  /** Repeats `attempt` until the server answers, or until something else takes the item's slot in the state. */
  async #carry<Slot extends "outgoing" | "decision">(slot: Slot, item: State[Slot], attempt: () => Promise<void>) {
    const [store, session, current] = [this.#store, this.#session, this.#current];
    const isWanted = () => store.state[slot] === item;
    let isDelivered = false;
    store.set({ [slot]: item, trouble: undefined, progress: undefined });
    for (let tries = 0; isWanted() && !isDelivered; tries++) {
      let token: string | undefined;
      try {
        await current.open();
        token = session.saved.token;
        session.save({ [slot]: item });
        await attempt();
        await current.refresh();
        isDelivered = true;
      } catch (error) {
        if (!isWanted()) break;
        if (isProblem(error, 401) && (await current.renew(token).catch(() => true))) continue;
        store.report(error);
        if (!mayPass(error)) break;
        await pause(tries);
      }
    }
    if (!isWanted()) return isDelivered;
    session.save({ [slot]: undefined });
    store.set({ [slot]: undefined, progress: undefined });
    const wasRetrying = store.state.trouble === "offline" || store.state.trouble === "failed";
    if (isDelivered && wasRetrying) store.set({ trouble: undefined });
    return isDelivered;
  }

  async #stream(outgoing: Outgoing): Promise<void> {
    const store = this.#store;
    const { text, choice, files, key } = outgoing;
    const body = { text, choice, attachments: files?.map(({ id }) => id) };
    const call = { token: this.#session.saved.token, body, headers: { "idempotency-key": key } };
    let preview = "";
    const url = this.#session.url("/messages");
    for await (const { event, data } of eventsOf<"POST /v1/conversations/{id}/messages">(url, call, TURN_SILENCE_MS)) {
      if (event === "problem") throw new Problem(data);
      if (event === "turn" || store.state.outgoing !== outgoing) return;
      preview = event === "text" ? preview + data.text : "";
      const lastTool = event === "discard" ? undefined : store.state.progress?.tool;
      const tool = event === "tool" ? data.tool : lastTool;
      store.set({ progress: { tool, text: preview }, trouble: undefined });
    }
    throw new Error("the answer was cut off");
  }
}

/** Whether there is a message or a decision that the server may not have yet. */
function isOnItsWay(state: State): boolean {
  const { outgoing, decision, view } = state;
  const isUndecided = decision !== undefined && view?.proposal?.id === decision.proposal;
  return isUndecided || (outgoing !== undefined && !hasArrived(state));
}
