// There are more ways to say "it is done" than patterns can list. A clause that no pattern has read is compared with
// examples of claims, and of sentences that claim nothing.
import type { Meaning, MeaningIndex } from "../../base/meaning.ts";
import type { ClaimKind } from "../../lang/claims.ts";
import { CLAIM_EXAMPLES, HARMLESS_EXAMPLES } from "../../lang/en/claim-examples.ts";
import type { CustomClaim } from "./options.ts";

const MIN_CLOSENESS = Number(process.env.T1 ?? 0.8);
/** By this much, a claim has to be closer than anything harmless. */
const MIN_LEAD = Number(process.env.T2 ?? 0.1);
/** A streamed reply is checked as it comes and again as a whole, and the second time costs nothing. */
const MAX_REMEMBERED = 200;

type Meant = ClaimKind | CustomClaim;

export class ClaimsByMeaning {
  readonly #meaning: Meaning;
  readonly #claims: Meant[];
  readonly #index: MeaningIndex;
  readonly #remembered = new Map<string, Meant | undefined>();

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

  async claimIn(clause: string): Promise<Meant | undefined> {
    if (this.#remembered.has(clause)) return this.#remembered.get(clause);
    const closeness = await this.#index.closeness(clause);
    if (!closeness) return undefined;
    const ofClaims = closeness.subarray(0, this.#claims.length);
    const best = Math.max(...ofClaims);
    const lead = best - Math.max(...closeness.subarray(this.#claims.length));
    const claim = best >= MIN_CLOSENESS && lead >= MIN_LEAD ? this.#claims[ofClaims.indexOf(best)] : undefined;
    if (this.#remembered.size >= MAX_REMEMBERED) this.#remembered.clear();
    this.#remembered.set(clause, claim);
    return claim;
  }
}
