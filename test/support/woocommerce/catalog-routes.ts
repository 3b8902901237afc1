// The double's routes for products, variations and customers, and the JSON that they give.
import { z } from "zod";
import { priceOf, skuOf, stockHolder } from "./catalog.ts";
import { fields, found, mentions, PAGING, POST_PAGING, page } from "./rest.ts";
import { decimal, digitsOf, escaped, slugOf } from "./site.ts";

const ROLES = ["all", "administrator", "editor", "author", "contributor", "subscriber", "customer", "shop_manager"];
const ARTICLE_QUERY = {
  ...POST_PAGING,
  status: z.enum(["any", "future", "trash", "draft", "pending", "private", "publish"]),
  sku: z.string(),
};

const paragraphs = (html) => (html && !html.startsWith("<") ? `<p>${html}</p>\n` : html);
const isPublished = ({ status }) => status === "publish";

/** As staff typed it, so "12.5" or "12", and blank if there is none. */
const priceText = ({ currency }, price) =>
  price === null ? "" : String(Number(decimal(price, currency, digitsOf(currency))));

/** A variable or grouped product shows the lowest price among its parts. */
function shownPrice(article) {
  const parts = article.type === "grouped" ? article.children : (article.variations ?? []);
  if (article.type !== "grouped" && article.type !== "variable") return priceOf(article);
  const prices = parts.filter(isPublished).flatMap((it) => priceOf(it) ?? []);
  return prices.length > 0 ? Math.min(...prices) : null;
}

function stockStatus(article) {
  const holder = stockHolder(article);
  if (holder) return holder.stock > 0 ? "instock" : holder.backorders === "no" ? "outofstock" : "onbackorder";
  if (article.type !== "variable") return article.stockStatus;
  return article.variations.some((it) => stockStatus(it) !== "outofstock") ? "instock" : "outofstock";
}

export function imageOf(shop, article) {
  const owner = [article, article.parent].find((it) => it?.image);
  if (!owner) return null;
  return { id: owner.imageId, src: `${shop.url}/wp-content/uploads/${owner.image}`, name: owner.image, alt: "" };
}

function permalink(shop, article) {
  const product = article.parent ?? article;
  const link = new URL(isPublished(product) ? `product/${product.slug}/` : `?p=${product.id}`, `${shop.url}/`);
  for (const [name, option] of Object.entries(article.options ?? {}))
    if (option) link.searchParams.set(`attribute_${slugOf(name)}`, option);
  return link.href;
}

function articleJson(shop, article) {
  const holder = stockHolder(article);
  const backorders = holder?.backorders ?? "no";
  const price = shownPrice(article);
  return {
    ...{ id: article.id, name: escaped(article.name), type: article.type, status: article.status },
    ...{ parent_id: article.parent?.id ?? 0, permalink: permalink(shop, article), sku: skuOf(article) },
    ...shop.dates("date_created", article.created),
    ...shop.dates("date_modified", article.modified),
    description: paragraphs(article.description),
    price: priceText(shop, price),
    regular_price: priceText(shop, article.price),
    sale_price: priceText(shop, article.salePrice),
    on_sale: article.salePrice !== null,
    // A draft counts as purchasable, because the key's user may edit it.
    purchasable: price !== null && !["grouped", "external"].includes(article.type),
    ...{ virtual: article.virtual, downloadable: false, tax_status: "taxable", tax_class: "" },
    manage_stock: holder && holder !== article ? "parent" : Boolean(holder),
    stock_quantity: holder?.stock ?? null,
    stock_status: stockStatus(article),
    ...{ backorders, backorders_allowed: backorders !== "no", backordered: stockStatus(article) === "onbackorder" },
    meta_data: [],
  };
}

const chosenOptions = ({ options }) =>
  Object.entries(options)
    .filter(([, option]) => option)
    .map(([name, option]) => ({ id: 0, name, slug: slugOf(name), option: escaped(option) }));

function offeredOptions({ variations }) {
  const names = new Set(variations.flatMap(({ options }) => Object.keys(options)));
  return [...names].map((name, position) => {
    const options = new Set(variations.map((it) => escaped(it.options[name] ?? "")).filter(Boolean));
    return { id: 0, name, slug: slugOf(name), position, visible: true, variation: true, options: [...options] };
  });
}

function variationJson(shop, variation) {
  const attributes = chosenOptions(variation);
  const name = attributes.map(({ option }) => option).join(", ");
  return { ...articleJson(shop, variation), name, image: imageOf(shop, variation), attributes };
}

/** The id of a variation works here too, and that is what a variation's webhook holds. */
export function productJson(shop, product) {
  const terms = (names = []) => names.map((it) => ({ id: shop.termId(it), name: escaped(it), slug: slugOf(it) }));
  const image = imageOf(shop, product);
  return {
    ...articleJson(shop, product),
    ...{ slug: product.slug, catalog_visibility: product.visibility ?? "visible" },
    short_description: paragraphs(product.shortDescription ?? ""),
    external_url: product.type === "external" ? `https://elsewhere.example/${product.slug}` : "",
    categories: terms(product.categories?.length === 0 ? ["Uncategorized"] : product.categories),
    tags: terms(product.tags),
    images: image ? [image] : [],
    attributes: product.parent ? chosenOptions(product) : offeredOptions(product),
    variations: (product.variations ?? []).map(({ id }) => id),
    grouped_products: (product.children ?? []).map(({ id }) => id),
  };
}

export function customerJson(shop, customer) {
  const { id, email, first_name, last_name, role, username, billing, shipping } = customer;
  return {
    ...{ id, email, first_name, last_name, role, username, billing, shipping },
    ...shop.dates("date_created", customer.created),
    ...shop.dates("date_modified", customer.modified),
    meta_data: customer.meta.filter(({ key }) => !key.startsWith("_")),
  };
}

/** `any` has drafts and private ones too, but not the trash. */
const selectedBy =
  ({ status = "any", sku, search, type }) =>
  (article) =>
    (status === "any" ? article.status !== "trash" : article.status === status) &&
    (!sku || sku.split(",").includes(article.sku)) &&
    (!type || article.type === type) &&
    (!search || mentions([article.name, article.description], search));

export const catalogRoutes = {
  "GET products": {
    takes: fields({ ...ARTICLE_QUERY, type: z.enum(["simple", "grouped", "external", "variable"]) }),
    run(shop, { params }) {
      // Only a search by SKU finds variations.
      const articles = [...shop.products.values()].filter(({ parent }) => params.sku || !parent);
      return page(shop, articles.filter(selectedBy(params)), params, (it) => productJson(shop, it));
    },
  },
  "GET products/:id": {
    run: (shop, { ids: [id] }) => ({
      body: productJson(shop, found(shop.products.get(id), "woocommerce_rest_product_invalid_id")),
    }),
  },
  "GET products/:id/variations": {
    takes: fields(ARTICLE_QUERY),
    run(shop, { ids: [id], params }) {
      const variations = shop.products.get(id)?.variations ?? [];
      return page(shop, variations.filter(selectedBy(params)), params, (it) => variationJson(shop, it));
    },
  },
  "GET products/:id/variations/:id": {
    run(shop, { ids: [productId, id] }) {
      const variation = shop.products.get(productId)?.variations?.find((it) => it.id === id);
      return { body: variationJson(shop, found(variation, "woocommerce_rest_product_variation_invalid_id")) };
    },
  },
  "GET customers": {
    takes: fields({
      ...PAGING,
      orderby: z.enum(["id", "include", "name", "registered_date"]),
      email: z.email(),
      role: z.enum(ROLES),
    }),
    run(shop, { params }) {
      const { role = "customer", email, search } = params;
      const users = [...shop.customers.values()]
        .filter((it) => role === "all" || it.role === role)
        .filter((it) => !email || it.email.toLowerCase() === email.toLowerCase())
        .filter((it) => !search || mentions([it.email, it.username], search));
      return page(shop, users, params, (it) => customerJson(shop, it), { orderby: "name", order: "asc" });
    },
  },
  "GET customers/:id": {
    run: (shop, { ids: [id] }) => ({
      body: customerJson(shop, found(shop.customers.get(id), "wc_user_invalid_id", { message: "Invalid user ID." })),
    }),
  },
};
