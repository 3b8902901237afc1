// Keeps an index of the catalogue up to date, by giving it only the products that have changed.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { ownTurn } from "../base/own-turn.ts";
import { mapInSteps } from "../base/steps.ts";
import type { ChangeMark, ShopRecords } from "./data.ts";
import type { Product } from "./records.ts";

const PRODUCTS_PER_READ = 500;

/** No product is ever deleted: one that the shop no longer sells is changed to be unavailable. */
type Index = { put(product: Product): void };
type Source = Pick<ShopRecords, "catalogueVersion" | "changedProducts">;

/** `index` has all the changes up to `mark`, and those include all that `version` of the catalogue had. */
type Progress<Kept> = { index: Kept; version: number; mark?: ChangeMark };

export class LiveIndex<Kept extends Index> {
  readonly #create: () => Kept;
  #progress: Progress<Kept> | undefined;
  /**
   * Only callers with the same source share a read. One inside a transaction must never wait for another's, which may
   * itself be waiting for the connection that the transaction holds.
   */
  readonly #reads = new Map<Source, Promise<void>>();

  constructor(create: () => Kept) {
    this.#create = create;
  }

  /** The index, once it has every change that was published before this call, by any process. */
  async current(source: Source): Promise<Kept> {
    const reached = this.#progress?.version ?? 0;
    const version = await source.catalogueVersion();
    // A version only falls when the database is put back to an earlier state.
    if (!this.#progress || version < reached) this.#progress = { index: this.#create(), version: 0 };
    if (this.#progress.version >= version) return this.#progress.index;

    while (this.#progress.version < version) {
      const read =
        this.#reads.get(source) ?? advance(this.#progress, source, version).finally(() => this.#reads.delete(source));
      this.#reads.set(source, read);
      await read;
    }
    await ownTurn();
    return this.#progress.index;
  }
}

/** Indexes the next page of changes. It gives up the rest of the page if a caller with another source gets ahead. */
async function advance(progress: Progress<Index>, source: Source, version: number): Promise<void> {
  let { mark } = progress;
  const changes = await source.changedProducts(mark, PRODUCTS_PER_READ);
  const isOvertaken = () => progress.mark !== mark;
  await mapInSteps(changes, (change) => {
    if (isOvertaken()) return;
    progress.index.put(change.product);
    mark = change.mark;
    progress.mark = mark;
  });
  if (isOvertaken()) return;
  const isLastPage = changes.length < PRODUCTS_PER_READ;
  if (isLastPage) progress.version = Math.max(progress.version, version);
  else await yieldToOthers();
}
