// Attachments: those on their way to the server, and the local copies of those in the log.
import { type Attachment, isProblem, Problem, upload } from "./api.ts";
import type { Current } from "./current.ts";
import { mayPass, pause } from "./retry.ts";
import type { Session } from "./session.ts";
import type { Refusal, Store, Upload } from "./state.ts";

export const IMAGE_TYPES = ["image/jpeg", "image/png", "image/webp", "image/gif"];

// The server's limits. Checking them here spares the customer a long upload that would be refused.
const MAX_BYTES = 10 * 1024 * 1024;
const MAX_PER_MESSAGE = 10;
const TRIES_WHILE_ONLINE = 3;

const CAUSES: Record<number, Refusal["cause"]> = {
  400: "unreadable",
  409: "no_room",
  413: "too_large",
  415: "wrong_type",
  429: "slow_down",
};

export class Files {
  readonly #store: Store;
  readonly #session: Session;
  readonly #current: Current;
  /** By the file's id. */
  readonly #copies = new Map<string, Promise<string>>();
  #nextKey = 0;

  constructor(store: Store, session: Session, current: Current) {
    this.#store = store;
    this.#session = session;
    this.#current = current;
  }

  /** Each file is uploaded at once, so that it is there by the time the message is written. */
  add(files: File[]): void {
    const store = this.#store;
    store.set({ refusals: [] });
    for (const file of files) {
      if (file.size > MAX_BYTES) this.#refuse(file, "too_large");
      else if (store.state.uploads.length >= MAX_PER_MESSAGE) this.#refuse(file, "too_many");
      else void this.#upload(file);
    }
  }

  remove(key: number): void {
    const { uploads } = this.#store.state;
    this.#store.set({ uploads: uploads.filter((it) => it.key !== key) });
  }

  /** Hands the uploaded files to `send`, and puts them back if it returns false while their conversation is still shown. */
  async sendWith(send: (files: Attachment[]) => Promise<boolean>): Promise<boolean> {
    const store = this.#store;
    const [{ uploads }, { id }] = [store.state, this.#session.saved];
    store.set({ uploads: [], refusals: [] });
    const isSent = await send(uploads.flatMap(({ stored }) => stored ?? []));
    if (!isSent && this.#session.saved.id === id) store.set({ uploads: [...uploads, ...store.state.uploads] });
    return isSent;
  }

  /** The address of a local copy. The file's own address needs the token, which neither `img` nor `a` can send. */
  addressOf(file: Attachment): Promise<string> {
    const copy = this.#copies.get(file.id) ?? this.#download(file);
    this.#copies.set(file.id, copy);
    return copy;
  }

  /** For when the person in this browser has changed. */
  clear(): void {
    for (const copy of this.#copies.values()) copy.then(URL.revokeObjectURL, () => {});
    this.#copies.clear();
  }

  async #download(file: Attachment): Promise<string> {
    try {
      const response = await this.#session.call(`/attachments/${file.id}`);
      return localCopy(await response.blob(), file.media_type);
    } catch (error) {
      this.#copies.delete(file.id);
      throw error;
    }
  }

  async #upload(file: File): Promise<void> {
    const store = this.#store;
    const key = this.#nextKey++;
    const preview = IMAGE_TYPES.includes(file.type) ? localCopy(file, file.type) : undefined;
    const update = (changes: Partial<Upload>) =>
      store.set({ uploads: store.state.uploads.map((it) => (it.key === key ? { ...it, ...changes } : it)) });
    store.set({ uploads: [...store.state.uploads, { key, name: file.name, preview, progress: 0 }] });
    const removal = new AbortController();
    void store.until(({ uploads }) => !uploads.some((it) => it.key === key)).then(() => removal.abort());

    try {
      const stored = await this.#send(file, removal.signal, (progress) => update({ progress }));
      if (preview) this.#copies.set(stored.id, Promise.resolve(preview));
      update({ stored });
    } catch (error) {
      if (preview) URL.revokeObjectURL(preview);
      if (removal.signal.aborted) return;
      this.#refuse(file, (error instanceof Problem && CAUSES[error.status]) || "failed");
      this.remove(key);
    }
  }

  /** Waits for the network for as long as it is down, but gives up on a file that cannot be read or does not get through. */
  async #send(file: File, signal: AbortSignal, onProgress: (share: number) => void): Promise<Attachment> {
    const session = this.#session;
    for (let tries = 1; ; tries++) {
      const { token: held } = session.saved;
      try {
        await this.#current.open();
        const url = session.url(`/attachments?name=${encodeURIComponent(file.name)}`);
        return await upload(url, file, { token: session.saved.token, signal }, onProgress);
      } catch (error) {
        const isRenewed = isProblem(error, 401) && (await this.#current.renew(held));
        const hasTriesLeft = !navigator.onLine || tries < TRIES_WHILE_ONLINE;
        if (signal.aborted || !hasTriesLeft || !(isRenewed || mayPass(error))) throw error;
        onProgress(0);
        await pause(tries);
      }
    }
  }

  #refuse({ name }: File, cause: Refusal["cause"]): void {
    this.#store.set({ refusals: [...this.#store.state.refusals, { name, cause }] });
  }
}

/** A copy has the shop's own origin, so it gets no type that a browser would run. */
function localCopy(content: Blob, mediaType: string): string {
  const isHarmless = IMAGE_TYPES.includes(mediaType) || mediaType === "application/pdf";
  return URL.createObjectURL(new Blob([content], { type: isHarmless ? mediaType : "application/octet-stream" }));
}
