// Each variant is a product here. Its family is the platform's id for the product, through which it is found again.
import type { ProductPatch } from "../../import/source.ts";
import type { Link } from "../link.ts";

/** Twice Shopify's own limit, for those that it no longer has. */
const MAX_VARIANTS = 4_096;

/** By SKU, patches that take all the variants of these families off sale. Those still sold are then laid over them. */
export async function offSale({ data }: Link, families: readonly string[]): Promise<Map<string, ProductPatch>> {
  const patches = new Map<string, ProductPatch>();
  for (const family of families) {
    for (const { sku } of await data.variants(family, MAX_VARIANTS)) patches.set(sku, { sku, available: false });
  }
  return patches;
}

export async function familiesOnSale({ data }: Link): Promise<string[]> {
  const families = new Set<string>();
  for await (const page of data.catalogue()) {
    for (const { family, available } of page) if (available && family !== null) families.add(family);
  }
  return [...families];
}
