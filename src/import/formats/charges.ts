import { vocabulary } from "../table/row.ts";
import { fold } from "../text.ts";

const CHARGES = vocabulary([
  [true, "tip, tips, gratuity, pourboire, trinkgeld, propina, mancia, fooi"],
  [true, "shipping, delivery, postage, duties, donation, frais de port, frais de livraison, livraison, don"],
]);

/** Checkouts list a tip or a fee as a line with no SKU, named in the customer's language. */
export function isNamedAsCharge({ sku, name }: { sku?: string | null; name?: string }): boolean {
  return !sku && CHARGES.has(fold(name ?? ""));
}
