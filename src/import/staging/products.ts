import type { ProductPatch, Stated } from "../source.ts";
import { Included } from "./included.ts";
import { readLink } from "./links.ts";
import { mergeProduct } from "./merge.ts";
import { completeProduct } from "./parts.ts";
import type { Stage } from "./stage.ts";
import { tally } from "./tally.ts";

export async function stageProducts(stage: Stage, batch: Stated<ProductPatch>[], included: Included): Promise<void> {
  if (batch.length === 0) return;
  const skus = batch.map(({ patch }) => patch.sku);
  const known = await stage.draft.get("products", skus);
  const counted = stage.options.stockIsCurrent ? await everyChange(stage, skus) : (sku: string) => included.stock(sku);
  const changed = batch.flatMap((stated) => {
    const { onlyIfKnown, ...patch } = stated.patch;
    const before = known.get(patch.sku);
    if (onlyIfKnown && !before) return [];
    const link = (field: "image" | "url") => readLink(stage, patch[field], { noun: "product", id: patch.sku, field });
    const complete = { ...completeProduct(patch, before), image: link("image"), url: link("url") };
    const product = mergeProduct({ ...stated, patch: complete }, before, counted(patch.sku));
    return tally(stage, "products", before, product) ? [product] : [];
  });
  await stage.draft.put("products", changed);
}

/** By how much the ledger will have changed each stock once this import is published. */
async function everyChange({ draft, entries }: Stage, skus: string[]): Promise<(sku: string) => number> {
  const booked = await draft.stockChanges(skus);
  const arriving = new Included({ ledger: [...entries.values()] });
  return (sku) => (booked.get(sku) ?? 0) + arriving.stock(sku);
}
