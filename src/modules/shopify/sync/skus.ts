// Shopify lets a variant have no SKU, share one, or change it. Here a SKU has to name one thing.

import type { LedgerEntry } from "../../../shop/entry.ts";
import { numberOf } from "../ids.ts";
import type { LineNode, VariantName } from "../queries.ts";

export function skuOf(variant: VariantName): string {
  return (!hasSharedSku(variant) && variant.sku?.trim()) || madeUpSku(variant);
}

export function hasSharedSku({ inventoryItem }: VariantName): boolean {
  return inventoryItem.duplicateSkuCount > 0;
}

export function madeUpSku({ id }: VariantName): string {
  return `variant-${numberOf(id)}`;
}

/**
 * An order's lines, each under the SKU that its variant has in the catalogue. A line that the ledger already knows by
 * an earlier SKU keeps that one, or units that have gone back could be returned again.
 */
export function withOurSkus(lines: readonly LineNode[], ours: readonly LedgerEntry[]): LineNode[] {
  const soldAs = (line: LineNode) => line.sku?.trim() || null;
  const current = (line: LineNode) => (line.variant ? skuOf(line.variant) : soldAs(line));
  const names = new Map<string | null, Set<string>>();
  for (const line of lines) names.set(current(line), (names.get(current(line)) ?? new Set<string>()).add(line.name));
  const booked = ours.flatMap(({ goods = [] }) => goods.flatMap(({ sku }) => sku ?? []));
  const outdated = new Set<string | null>(booked.filter((sku) => !names.has(sku)));

  return lines.map((line) => {
    const earlier = [soldAs(line), line.variant && madeUpSku(line.variant)].find((sku) => outdated.has(sku));
    // Its variant was deleted, and another item of the order has the same SKU. With none, it goes by its name.
    const isAmbiguous = !line.variant && (names.get(current(line))?.size ?? 0) > 1;
    return { ...line, sku: earlier ?? (isAmbiguous ? null : current(line)) };
  });
}
