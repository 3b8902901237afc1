import { wordsOf } from "../../lang/words.ts";
import type { Policy } from "../policy.ts";
import type { OrderLine, Product } from "../records.ts";

/** Whether the shop takes no return of it. Case and accents do not count. `product` is its catalogue entry. */
export function isExcluded({ returns }: Policy, line: Pick<OrderLine, "sku" | "name">, product: Product | undefined) {
  const { skus, categories, names } = returns.excluded;
  const ownNames = [line.name, product?.name ?? ""].map(spaced);
  const ownCategories = (product?.categories ?? []).map(spaced);
  return (
    skus.some((pattern) => fitsSku(pattern.toLowerCase(), line.sku?.toLowerCase())) ||
    categories.some((category) => ownCategories.includes(spaced(category))) ||
    names.some((name) => ownNames.some((own) => own.includes(spaced(name))))
  );
}

function fitsSku(pattern: string, sku: string | undefined): boolean {
  return sku !== undefined && (pattern.endsWith("*") ? sku.startsWith(pattern.slice(0, -1)) : sku === pattern);
}

/** With a space at each end, so that "card" is not found in "cardigan". */
function spaced(text: string): string {
  return ` ${wordsOf(text).join(" ")} `;
}
