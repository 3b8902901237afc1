import { z } from "zod";
import { plainText } from "../../../import/formats/html.ts";
import type { Feed } from "../../../platform/platform.ts";
import type { PlatformProduct, PlatformVariant } from "../../../platform/records.ts";
import { type Call, parsed } from "../api.ts";
import { allOf, changedSince, type Listed, oneOf, pageOf, translated } from "./paging.ts";
import type { Shop } from "./shop.ts";
import { fieldsOf, figure, minorUnits, nameIn, skuOf, text } from "./values.ts";

const picture = z.object({ src: text });
const terms = z.array(z.object({ name: text })).default([]);

const articleSchema = z.object({
  id: z.int(),
  status: text,
  sku: text,
  /** It is blank for what cannot be bought. */
  price: z.union([z.literal(""), z.null(), figure]),
  description: text,
  permalink: text,
  stock_quantity: z.number().nullish(),
  stock_status: text,
  backorders_allowed: z.boolean(),
  /** A variation that draws on its parent's stock has "parent". */
  manage_stock: z.union([z.boolean(), z.literal("parent")]),
});

const productSchema = articleSchema.extend({
  name: text,
  type: text,
  parent_id: z.int(),
  catalog_visibility: text,
  short_description: text,
  categories: terms,
  tags: terms,
  images: z.array(picture).catch([]),
});

const variationSchema = articleSchema.extend({
  image: picture.nullable().catch(null),
  attributes: z.array(z.object({ name: text, option: text })),
});

type Article = z.output<typeof articleSchema>;
type Product = z.output<typeof productSchema>;

const FIELDS = fieldsOf(productSchema);

export function productFeed(shop: Shop): Feed<PlatformProduct> {
  return {
    async list({ since, cursor, signal }) {
      const patient = { signal, isPatient: true };
      const query = { ...FIELDS, ...changedSince(since), status: "any" };
      const page = await pageOf(shop.api, "products", cursor, { ...patient, query });
      return translated(shop, page, (listed) => productOf(shop, listed, patient));
    },
    async read(ref) {
      let listed = await oneOf(shop.api, "products", ref, FIELDS);
      // A webhook may name a variation.
      if (listed?.type === "variation") listed = await oneOf(shop.api, "products", String(listed.parent_id), FIELDS);
      return listed && listed.status !== "trash" ? productOf(shop, listed, {}) : undefined;
    },
  };
}

async function productOf(shop: Shop, listed: Listed, call: Call): Promise<PlatformProduct> {
  const product = parsed(productSchema, listed, `product ${listed.id}`);
  const isShown = product.status === "publish" && product.catalog_visibility !== "hidden";
  return { ref: String(product.id), variants: isShown ? await variantsOf(shop, product, call) : [] };
}

/** Products of other types, such as groups, bundles and subscriptions, cannot be ordered as a plain line. */
async function variantsOf(shop: Shop, product: Product, call: Call): Promise<PlatformVariant[]> {
  const currency = await shop.currency();
  const name = nameIn(product.name);
  const shared = {
    description: plainText(`${product.short_description}\n${product.description}`),
    categories: [...product.categories, ...product.tags].map((term) => nameIn(term.name)),
    image: product.images[0]?.src || null,
  };
  if (product.type === "simple") {
    const offer = offerOf(product, currency);
    return offer ? [{ ...shared, ...offer, name, sku: skuOf(product.id, product.sku) }] : [];
  }
  if (product.type !== "variable") return [];

  const query = { ...fieldsOf(variationSchema), status: "publish" };
  const variations = await allOf(shop.api, `products/${product.id}/variations`, { ...call, query });
  return variations.flatMap((listed) => {
    const variation = parsed(variationSchema, listed, `variation ${listed.id}`);
    const offer = offerOf(variation, currency);
    if (!offer) return [];
    const options = Object.fromEntries(variation.attributes.map((it) => [nameIn(it.name), nameIn(it.option)]));
    return {
      ...shared,
      ...offer,
      sku: skuOf(variation.id, variation.sku, product.sku),
      name: [name, Object.values(options).join(", ")].filter(Boolean).join(" - "),
      options,
      description: [shared.description, plainText(variation.description)].filter(Boolean).join("\n") || null,
      image: variation.image?.src || shared.image,
    };
  });
}

function offerOf(article: Article, currency: string) {
  const { id, price, permalink } = article;
  if (typeof price !== "number") return undefined;
  return { ref: String(id), price: minorUnits(price, currency), stock: stockOf(article), url: permalink || null };
}

function stockOf({ manage_stock, stock_quantity, stock_status, backorders_allowed }: Article): number | null {
  if (stock_status === "outofstock") return 0;
  return manage_stock && !backorders_allowed ? Math.floor(stock_quantity ?? 0) : null;
}
