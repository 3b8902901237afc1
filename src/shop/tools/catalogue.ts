import { z } from "zod";
import type { Language } from "../../lang/language.ts";
import { type Refusal, refuse } from "../../runtime/index.ts";
import type { ShopRecords } from "../data.ts";
import { onHand } from "../decisions/order.ts";
import { type Currency, decimalsOf, toDecimal } from "../money.ts";
import type { Product } from "../records.ts";
import { CatalogueSearch, type Hit } from "../search.ts";
import type { Filter } from "../search-filter.ts";
import { defineRead, id, line } from "./kit.ts";

const MAX_HITS = 8;
const MAX_CATEGORIES = 20;
const MAX_VARIANTS = 100;
const MAX_DESCRIPTION_CHARS = 1000;

export const SEARCH_TOOL = "search_products";

/** Some models fill in every field, so null, an empty text and a price of 0 all mean that there is no such filter. */
const searchInput = z.object({
  query: line(500),
  category: line(200).nullish(),
  min_price: z.number().nullish(),
  max_price: z.number().nullish(),
});

export function searchProducts(search = new CatalogueSearch()) {
  return defineRead({
    name: SEARCH_TOOL,
    description: "Answer a question about products: gives SKU, price and stock. Not needed before create_order.",
    input: searchInput,
    guests: true,
    async run(input, context) {
      const { data } = context;
      const currency = await data.currency();
      const categories = input.category ? await search.categories(data) : [];
      // In a catalogue that has no categories, the word may still be in a name or a description.
      const category = categories.length > 0 ? input.category : undefined;
      const query = input.category && !category ? `${input.query} ${input.category}` : input.query;
      const filter = filterOf({ ...input, category }, currency);
      const products = await describeAll(data, await search.find(context, query, MAX_HITS, filter), currency);
      if (products.length > 0) return { currency, products };

      // The customer may call it something else. What is offered instead still keeps to their budget.
      const sample = await search.sample(context, { ...filter, category: undefined });
      return {
        currency,
        products,
        other_products: await describeAll(data, sample, currency),
        categories: category ? categories.slice(0, MAX_CATEGORIES) : undefined,
      };
    },
  });
}

function filterOf(
  { category, min_price, max_price }: z.output<typeof searchInput>,
  currency: Currency,
): Filter | undefined {
  if (!category && !min_price && !max_price) return undefined;
  const minorUnits = (price?: number | null) => (price ? Math.round(price * 10 ** decimalsOf(currency)) : undefined);
  return { category: category || undefined, minPrice: minorUnits(min_price), maxPrice: minorUnits(max_price) };
}

export const checkStock = defineRead({
  name: "check_stock",
  description: "Give the stock, price and description of one SKU.",
  input: z.object({ sku: id }),
  guests: true,
  async run({ sku }, { data, language }) {
    const product = await productOf(data, sku, language);
    if ("code" in product) return product;
    const currency = await data.currency();
    const description = product.description && [...product.description].slice(0, MAX_DESCRIPTION_CHARS).join("");
    return { currency, ...describeProduct(product, currency), description: description || undefined };
  },
});

export const listVariants = defineRead({
  name: "list_variants",
  description: "List a SKU's other sizes or colours, when the customer wants one.",
  input: z.object({ sku: id }),
  guests: true,
  async run({ sku }, { data, language }) {
    const product = await productOf(data, sku, language);
    if ("code" in product) return product;
    const currency = await data.currency();
    const variants = product.family === null ? [product] : await data.variants(product.family, MAX_VARIANTS + 1);
    return {
      currency,
      name: product.name,
      url: product.url,
      variants: variants.slice(0, MAX_VARIANTS).map((variant) => ({
        ...describeProduct(variant, currency),
        name: variant.name === product.name ? undefined : variant.name,
        url: variant.url === product.url ? undefined : variant.url,
      })),
      has_more: variants.length > MAX_VARIANTS || undefined,
    };
  },
});

async function productOf(data: ShopRecords, sku: string, language: Language): Promise<Product | Refusal> {
  const [product] = await data.products([sku]);
  return product ?? refuse("unknown_product", language.phrases.shop.productNotFound);
}

async function describeAll(data: ShopRecords, hits: Hit[], currency: Currency) {
  const products = await data.products(hits.map(({ sku }) => sku));
  return hits.flatMap(({ sku, similarity }) => {
    const product = products.find((it) => it.sku === sku);
    const rounded = similarity && Number(similarity.toFixed(2));
    return product ? [{ ...describeProduct(product, currency), similarity: rounded }] : [];
  });
}

export function describeProduct(product: Product, currency: Currency) {
  const { sku, name, price, options, url } = product;
  const left = onHand(product);
  return {
    sku,
    name,
    price: toDecimal(price, currency),
    stock: Number.isFinite(left) ? left : ("available" as const),
    options: Object.keys(options).length > 0 ? options : undefined,
    url,
  };
}
