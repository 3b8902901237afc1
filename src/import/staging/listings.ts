import type { Product } from "../../shop/records.ts";
import { LIMITS } from "../limits.ts";
import type { ProductPatch } from "../source.ts";
import type { Stage } from "./stage.ts";
import { tally } from "./tally.ts";

/** Shopify's export has no id for a variant. This stands for one, and is the same from one export to the next. */
export function variantListing(handle: string, optionValues: readonly string[]): string {
  return [handle, ...optionValues].join("/").toLowerCase().replace(/\s+/g, "-").slice(0, LIMITS.idLength);
}

/** What a platform's export lists. A product that it lists under a new SKU must not stay on sale under the old one. */
export class Listings {
  readonly #skus = new Set<string>();
  readonly #listings = new Set<string>();
  readonly #families = new Set<string>();
  readonly #names = new Set<string>();

  note({ sku, listing, family, name }: ProductPatch): void {
    if (listing === undefined) return;
    this.#skus.add(sku);
    this.#listings.add(listing);
    if (family) this.#families.add(family);
    if (name) this.#names.add(name);
  }

  async withdrawReplaced(stage: Stage): Promise<void> {
    const { draft, warnings } = stage;
    if (this.#skus.size === 0) return;
    for await (const page of draft.all("products")) {
      const withdrawn: Product[] = [];
      for (const product of page.filter(({ sku, available }) => available && !this.#skus.has(sku))) {
        if (this.#isReplaced(product)) {
          const offSale = { ...product, available: false };
          withdrawn.push(offSale);
          tally(stage, "products", product, offSale);
          warnings.count(product.sku, { code: "taken_off_sale" });
        } else if (this.#names.has(product.name) || this.#families.has(product.family ?? "")) {
          warnings.count(product.sku, { code: "left_on_sale" });
        }
      }
      await draft.put("products", withdrawn);
    }
  }

  /** A product that was imported with no listing is matched by its SKU, or by its family and options. */
  #isReplaced({ sku, listing, family, options }: Product): boolean {
    const known = listing ? [listing] : [sku, ...(family ? [variantListing(family, Object.values(options))] : [])];
    const hasGainedVariants = family === null && listing !== undefined && this.#families.has(listing);
    return hasGainedVariants || known.some((it) => this.#listings.has(it));
  }
}
