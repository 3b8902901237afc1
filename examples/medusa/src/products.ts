import type { Feed, PlatformProduct } from "guichet/desk";
import type { Client } from "./client.ts";
import { changedSince, PAGE_SIZE } from "./feed.ts";
import { sum, toMinor } from "./money.ts";

interface Product {
  id: string;
  title: string;
  description: string | null;
  status: string;
  thumbnail: string | null;
  categories: { name: string }[];
  variants: Variant[];
}

interface Variant {
  id: string;
  title: string;
  sku: string | null;
  manage_inventory: boolean;
  allow_backorder: boolean;
  options: { value: string; option: { title: string } }[];
  prices: { amount: number; currency_code: string; min_quantity: number | null; rules: object }[];
  inventory_items: { required_quantity: number; inventory: { location_levels: { available_quantity: number }[] } }[];
}

const FIELDS = [
  "id,title,description,status,thumbnail,categories.name,*variants,*variants.prices",
  "*variants.options,variants.options.option.title",
  "variants.inventory_items.required_quantity,*variants.inventory_items.inventory.location_levels",
].join();

export function products(client: Client, shop: () => Promise<{ currency: string }>): Feed<PlatformProduct> {
  async function readAll(ids: string[], signal?: AbortSignal): Promise<PlatformProduct[]> {
    const { currency } = await shop();
    const query = { id: ids, fields: FIELDS, limit: ids.length };
    const { products } = await client.get<{ products: Product[] }>("products", query, signal);
    return products.map((product) => toProduct(product, currency));
  }

  return {
    // Products are paged only by offset. Counting the deleted ones too keeps the pages from shifting.
    async list({ since, cursor, signal }) {
      const offset = Number(cursor);
      const query = {
        ...changedSince(since),
        with_deleted: "true",
        fields: "id",
        order: "id",
        offset,
        limit: PAGE_SIZE,
      };
      const page = await client.get<{ products: { id: string }[] }>("products", query, signal);
      const ids = page.products.map(({ id }) => id);
      const records = ids.length > 0 ? await readAll(ids, signal) : [];
      return { records, next: ids.length === PAGE_SIZE ? `${offset + PAGE_SIZE}` : null };
    },
    read: async (id) => (await readAll([id]))[0],
  };
}

function toProduct(product: Product, currency: string): PlatformProduct {
  const onSale = product.status === "published" ? product.variants : [];
  const variants = onSale.flatMap((variant) => {
    const price = basePrice(variant, currency);
    if (price === undefined) return [];
    const hasSiblings = product.variants.length > 1;
    const options = variant.options.map(({ option, value }) => [option.title, value]);
    return {
      ref: variant.id,
      sku: variant.sku || variant.id,
      name: product.title,
      price: toMinor(price, currency),
      stock: stockOf(variant),
      options: hasSiblings ? Object.fromEntries(options) : {},
      description: product.description,
      categories: product.categories.map(({ name }) => name),
      image: product.thumbnail,
    };
  });
  return { ref: product.id, variants };
}

/** The price that holds for everyone, in any region and for one unit. */
function basePrice({ prices }: Variant, currency: string): number | undefined {
  const general = prices.filter(
    ({ rules, min_quantity }) => Object.keys(rules).length === 0 && (min_quantity ?? 1) <= 1,
  );
  return general.find(({ currency_code }) => currency_code.toUpperCase() === currency)?.amount;
}

/** A variant may be a kit of several parts, each kept in several places. */
function stockOf({ manage_inventory, allow_backorder, inventory_items: parts }: Variant): number | null {
  if (!manage_inventory || allow_backorder) return null;
  const kits = parts.map(({ inventory, required_quantity }) => {
    const available = sum(inventory.location_levels.map((level) => level.available_quantity));
    return Math.max(0, Math.floor(available / required_quantity));
  });
  return kits.length > 0 ? Math.min(...kits) : 0;
}
