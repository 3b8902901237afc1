import { vocabulary } from "../table/row.ts";
import { fold } from "../text.ts";

const TIPS = vocabulary([[true, "tip, tips, gratuity, pourboire, trinkgeld, propina, mancia, fooi"]]);

/** Checkouts list a tip as a line with no SKU, named in the customer's language. */
export function isTip({ sku, name }: { sku?: string | null; name?: string }): boolean {
  return !sku && TIPS.has(fold(name ?? ""));
}
