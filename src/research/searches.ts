// What the sources gave in one piece of research. It is kept here, since it is far more than a call's arguments may hold.
import type { Found, Hit, Source } from "./sources/source.ts";

const MAX_WARNINGS = 20;

export class Searches {
  readonly #sources: readonly Source[];
  /** By the source's position. */
  readonly #found = new Map<number, Found>();
  /** The runtime hides the cause of a tool's failure from its caller, and the report should give it. */
  readonly #errors = new Map<number, unknown>();

  constructor(sources: readonly Source[]) {
    this.#sources = sources;
  }

  get positions(): number[] {
    return [...this.#sources.keys()];
  }

  /** Returns the number of hits. */
  async search(position: number, ...request: Parameters<Source["search"]>): Promise<number> {
    try {
      const found = await this.#sources[position]?.search(...request);
      if (found) this.#found.set(position, found);
      return found?.hits.length ?? 0;
    } catch (error) {
      this.#errors.set(position, error);
      throw error;
    }
  }

  /** Each source's best, then each one's second best, and so on. */
  best(limit: number): Hit[] {
    const ranked = this.positions.flatMap((at) => this.#found.get(at)?.hits.map((hit, rank) => ({ hit, rank })) ?? []);
    return ranked
      .sort((a, b) => a.rank - b.rank)
      .slice(0, limit)
      .map(({ hit }) => hit);
  }

  warnings(): string[] {
    return this.#sources.flatMap(({ name }, at) => {
      const lines = this.#found.get(at)?.warnings ?? [`it could not be searched: ${describe(this.#errors.get(at))}`];
      return lines.slice(0, MAX_WARNINGS).map((line) => `${name}: ${line}`);
    });
  }
}

export function describe(error: unknown): string {
  if (!(error instanceof Error)) return "it ran out of time";
  // All that `fetch` itself says is that it failed.
  return error instanceof TypeError && error.cause instanceof Error ? error.cause.message : error.message;
}
