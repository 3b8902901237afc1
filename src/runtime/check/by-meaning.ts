// There are more ways to say "it is done" than patterns can list. A clause that no pattern has read is compared with
// examples of claims, and of sentences that claim nothing.
import type { Meaning, MeaningIndex } from "../../base/meaning.ts";
import type { ClaimKind } from "../../lang/claims.ts";
import { CLAIM_EXAMPLES, HARMLESS_EXAMPLES } from "../../lang/en/claim-examples.ts";
import type { CustomClaim } from "./options.ts";

const MIN_CLOSENESS = 0.7;
/** By this much, a claim has to be closer than anything harmless. */
const MIN_LEAD = 0.12;
/** A streamed reply is checked as it comes and again as a whole, and the second time costs nothing. */
const MAX_REMEMBERED = 200;

export type Meant = ClaimKind | CustomClaim;

export class ClaimsByMeaning {
  readonly #meaning: Meaning;
  readonly #claims: Meant[];
  readonly #index: MeaningIndex;
  readonly #remembered = new Map<string, Meant[]>();

  constructor(meaning: Meaning, custom: readonly CustomClaim[]) {
    const examples: [Meant, readonly string[]][] = [
      ...custom.map((claim): [Meant, readonly string[]] => [claim, claim.examples ?? []]),
      ...(Object.entries(CLAIM_EXAMPLES) as [ClaimKind, string[]][]),
    ];
    this.#meaning = meaning;
    this.#claims = examples.flatMap(([claim, texts]) => texts.map(() => claim));
    this.#index = meaning.index([...examples.flatMap(([, texts]) => texts), ...HARMLESS_EXAMPLES]);
  }

  get isAvailable(): boolean {
    return this.#meaning.isAvailable;
  }

  /** The claims that the clause may make, the closest first. */
  async claimsIn(clause: string): Promise<Meant[]> {
    const remembered = this.#remembered.get(clause);
    if (remembered) return remembered;
    const closeness = await this.#index.closeness(clause);
    if (!closeness) return [];
    const ranked = this.#claims
      .map((claim, at) => ({ claim, closeness: closeness[at] ?? 0 }))
      .sort((a, b) => b.closeness - a.closeness);
    const best = ranked[0]?.closeness ?? 0;
    const isClaim = best >= MIN_CLOSENESS && best - Math.max(...closeness.subarray(this.#claims.length)) >= MIN_LEAD;
    const claims = isClaim ? ranked.filter((it) => best - it.closeness < MIN_LEAD).map(({ claim }) => claim) : [];
    if (this.#remembered.size >= MAX_REMEMBERED) this.#remembered.clear();
    this.#remembered.set(clause, claims);
    return claims;
  }
}
