// What catalogues share about variants, and about the rows that only group them.
import type { Place, Warnings } from "../messages/index.ts";
import type { Change, ProductPatch } from "../source.ts";

/** The options that have both a name and a value. */
export function readOptions(pairs: (string | null | undefined)[][]): Record<string, string> {
  return Object.fromEntries(pairs.flatMap(([name, value]) => (name && value ? [[name, value]] : [])));
}

/** A platform's own number for a product. A spreadsheet may have turned 44 into 44.0. */
export function listingFrom(prefix: string, id: string | null | undefined): string | undefined {
  return id ? `${prefix}:${id.replace(/[.,]0+$/, "")}` : undefined;
}

type Identity = Pick<ProductPatch, "sku" | "listing">;

/** For a row that cannot be bought, such as a parent. If an earlier import made a product of it, that goes off sale. */
export function notForSale(where: Place, { sku, listing }: Identity): Change[] {
  return [{ kind: "products", where, patch: { sku, listing, available: false, onlyIfKnown: true } }];
}

export function withoutPrice(where: Place, product: Identity, warnings: Warnings): Change[] {
  warnings.count(product.sku, { code: "no_price" });
  return notForSale(where, product);
}

/** On sale unless a column says no. Undefined if no column says anything, so that a known product stays as it is. */
export function isOnSale(...verdicts: (boolean | null | undefined)[]): boolean | undefined {
  const stated = verdicts.filter((verdict) => typeof verdict === "boolean");
  return stated.length > 0 ? stated.every(Boolean) : undefined;
}

export function not(flag: boolean | null | undefined): boolean | undefined {
  return typeof flag === "boolean" ? !flag : undefined;
}
