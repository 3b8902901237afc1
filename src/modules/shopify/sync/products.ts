import type { ProductPatch } from "../../../import/source.ts";
import { familiesOnSale, offSale } from "../../../platform/sync/catalogue.ts";
import { type Currency, MAX_AMOUNT } from "../../../shop/money.ts";
import type { Product } from "../../../shop/records.ts";
import { allOf } from "../api.ts";
import type { Connection } from "../connection.ts";
import { isGid, numberOf } from "../ids.ts";
import { minorUnits } from "../money.ts";
import {
  MORE_VARIANTS,
  ONE_PRODUCT,
  PRODUCTS_OF_ITEM,
  type ProductNode,
  STILL_THERE,
  type VariantNode,
} from "../queries.ts";
import { hasSharedSku, skuOf } from "./skus.ts";

const IDS_PER_QUERY = 250;

/** `gone` are products that Shopify no longer has. What it does not sell is not imported, or else is made unavailable. */
export async function importProducts(shopify: Connection, nodes: ProductNode[], gone: string[] = []): Promise<void> {
  const currency = await shopify.currency();
  const products = await offSale(shopify, [...nodes.map(({ id }) => id), ...gone]);
  const shared = new Set<string>();
  for (const node of nodes) {
    const isOnSale = node.status === "ACTIVE" && node.publishedAt !== null;
    for (const variant of await variantsOf(shopify, node)) {
      if (variant.sku && hasSharedSku(variant)) shared.add(variant.sku.trim());
      const product = productOf(node, variant, currency);
      if (isOnSale && (product.price ?? 0) <= MAX_AMOUNT) products.set(product.sku, product);
    }
  }
  // A shared SKU may still be on sale here: a file brought it, or another product had it alone until now.
  // It is withdrawn, and that other product is read again to get its made-up SKU.
  const holders = await shopify.data.products([...shared].filter((sku) => !products.has(sku)));
  const displaced = holders.filter(({ available }) => available);
  for (const { sku } of displaced) products.set(sku, { sku, available: false });
  await shopify.publish({ products: [...products.values()] });
  if (displaced.length > 0) await refreshProducts(shopify, familiesOf(displaced));
}

/** Shopify's ids for those of the products that came from it. */
export function familiesOf(products: readonly Product[]): string[] {
  return [...new Set(products.flatMap(({ family }) => (isGid("Product", family) ? family : [])))];
}

export async function refreshProducts(shopify: Connection, ids: string[]): Promise<void> {
  const nodes: ProductNode[] = [];
  const gone: string[] = [];
  for (const id of new Set(ids)) {
    const { product } = await shopify.api.run(ONE_PRODUCT, { id }, shopify.background);
    if (product) nodes.push(product);
    else gone.push(id);
  }
  await importProducts(shopify, nodes, gone);
}

export async function refreshStock(shopify: Connection, id: string): Promise<void> {
  const { inventoryItem } = await shopify.api.run(PRODUCTS_OF_ITEM, { id });
  await refreshProducts(shopify, inventoryItem?.variants?.nodes.map(({ product }) => product.id) ?? []);
}

/** No listing shows a deletion, so this is what makes up for a webhook that was missed. */
export async function retireDeleted(shopify: Connection): Promise<void> {
  const families = (await familiesOnSale(shopify)).filter((family) => isGid("Product", family));
  while (families.length > 0) {
    const ids = families.splice(0, IDS_PER_QUERY);
    const { nodes } = await shopify.api.run(STILL_THERE, { ids }, shopify.background);
    const gone = ids.filter((_, index) => nodes[index] === null);
    await importProducts(shopify, [], gone);
  }
}

export function variantsOf({ api, background }: Connection, { id, variants }: ProductNode): Promise<VariantNode[]> {
  return allOf(variants, async (after) => (await api.run(MORE_VARIANTS, { id, after }, background)).product?.variants);
}

function productOf(product: ProductNode, variant: VariantNode, currency: Currency): ProductPatch {
  const isCounted = variant.inventoryItem.tracked && variant.inventoryPolicy === "DENY";
  const options = product.hasOnlyDefaultVariant ? [] : variant.selectedOptions;
  return {
    sku: skuOf(variant),
    name: product.hasOnlyDefaultVariant ? product.title : `${product.title} - ${variant.title}`,
    price: minorUnits(variant.price, currency),
    stock: isCounted ? (variant.inventoryQuantity ?? 0) : null,
    available: true,
    family: product.id,
    options: Object.fromEntries(options.map(({ name, value }) => [name, value])),
    description: product.description || null,
    categories: categoriesOf(product),
    image: product.featuredMedia?.preview?.image?.url ?? null,
    url: pageOf(product, variant),
  };
}

/** Each level of Shopify's category counts, so that a rule on "Food Items" covers "Food Items > Bakery". */
function categoriesOf({ productType, category, tags, isGiftCard }: ProductNode): string[] | null {
  const names = [productType, ...(category?.fullName.split(" > ") ?? []), ...tags, isGiftCard ? "gift card" : ""];
  const distinct = new Set(names.filter((name) => name !== ""));
  return distinct.size > 0 ? [...distinct] : null;
}

function pageOf({ onlineStoreUrl: page, hasOnlyDefaultVariant }: ProductNode, { id }: VariantNode): string | null {
  return page === null || hasOnlyDefaultVariant ? page : `${page}?variant=${numberOf(id)}`;
}
