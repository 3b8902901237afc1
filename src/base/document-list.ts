/** A list is copied once it has an edit for this many entries, so an edit costs the same however long the list is. */
const ENTRIES_PER_EDIT = 256;

/** The documents that have a term, in order. A document is listed once for each occurrence. */
export class DocumentList {
  #sorted: number[];
  /** By document, how many occurrences it has gained or lost since the list was last copied. */
  #edits: Map<number, number> | undefined;
  #length: number;

  constructor(document: number, occurrences: number) {
    this.#sorted = new Array(occurrences).fill(document);
    this.#length = occurrences;
  }

  get isEmpty(): boolean {
    return this.#length === 0;
  }

  get documents(): readonly number[] {
    this.#applyEdits();
    return this.#sorted;
  }

  /** Lists a document `gain` more times, or fewer if that is negative. */
  change(document: number, gain: number): void {
    this.#length += gain;
    const goesLast = !this.#edits && document > (this.#sorted.at(-1) ?? -1);
    if (goesLast) {
      for (let added = 0; added < gain; added++) this.#sorted.push(document);
      return;
    }
    this.#edits ??= new Map();
    this.#edits.set(document, (this.#edits.get(document) ?? 0) + gain);
    if (this.#edits.size * ENTRIES_PER_EDIT >= this.#sorted.length) this.#applyEdits();
  }

  #applyEdits(): void {
    if (!this.#edits) return;
    const pieces: number[][] = [];
    let from = 0;
    for (const [document, gain] of [...this.#edits].sort(([a], [b]) => a - b)) {
      const at = placeOf(document, this.#sorted);
      pieces.push(this.#sorted.slice(from, at));
      if (gain > 0) pieces.push(new Array(gain).fill(document));
      from = gain < 0 ? at - gain : at;
    }
    this.#sorted = ([] as number[]).concat(...pieces, this.#sorted.slice(from));
    this.#edits = undefined;
  }
}

/** Where a document first stands in a sorted list, or where it would. */
function placeOf(document: number, documents: readonly number[]): number {
  let [low, high] = [0, documents.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((documents[middle] ?? 0) < document) low = middle + 1;
    else high = middle;
  }
  return low;
}
