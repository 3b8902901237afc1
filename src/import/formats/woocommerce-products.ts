// WooCommerce's product export: a row for each product or variation.
import type { Warnings } from "../messages/index.ts";
import type { ImportOptions } from "../options.ts";
import type { ProductPatch } from "../source.ts";
import { defineFormat, unreadColumns } from "../table/format.ts";
import type { Row } from "../table/row.ts";
import { plainText } from "./html.ts";
import { isSaleOn, priceToday, warnOfOtherPrices } from "./prices.ts";
import { categoriesIn, firstLink, inherit, onSite, type Showcase } from "./showcase.ts";
import { single } from "./single.ts";
import { isOnSale, listingFrom, notForSale, readOptions, withoutPrice } from "./variants.ts";
import { ABOUT_PRICE, ATTRIBUTES, type WooCommerceField as Field, WOOCOMMERCE_COLUMNS } from "./woocommerce-headers.ts";

/** What a variation takes from its parent. */
type Parent = {
  sku: string;
  published: boolean | undefined;
  description: string | null | undefined;
  showcase: Showcase;
};

/** Without a SKU, WooCommerce itself refers to a product as `id:44`. */
const listingOf = (row: Row<Field>) => listingFrom("id", row.id("id"));
const skuOf = (row: Row<Field>) => row.id("sku") ?? listingOf(row) ?? row.missing("sku");
const isPublished = (row: Row<Field>) => (row.has("published") ? row.flag("published") !== false : undefined);
const isOfType = (row: Row<Field>, type: RegExp) => type.test(row.text("type") ?? "");
const isParent = (row: Row<Field>) => isOfType(row, /variable|grouped/i);

export const woocommerceProducts = defineFormat({
  kind: "woocommerce_products",
  holds: "products",
  specificity: 2,
  columns: WOOCOMMERCE_COLUMNS,
  needs: [["type"], ["sku"], ["name"], ["price"], ["in_stock", "published", "parent"]],
  numbers: ["price", "sale_price", "stock"],
  dates: ["sale_starts", "sale_ends"],
  key: skuOf,
  reader({ options, warnings }, header) {
    const otherPrices = unreadColumns(header).filter(({ title }) => ABOUT_PRICE.test(title));
    if (!header.positions.has("stock")) {
      warnings.add({ code: "no_woocommerce_stock" });
    }
    const parents = new Map<string, Parent>();
    return {
      survey([row]) {
        if (!isParent(row)) return;
        const parent = {
          sku: skuOf(row),
          published: isPublished(row),
          description: descriptionOf(row),
          showcase: readShowcase(row, options),
        };
        parents.set(parent.sku, parent).set(listingOf(row) ?? parent.sku, parent);
      },
      read(rows) {
        const [row] = rows;
        const identity = { sku: skuOf(row), listing: listingOf(row) };
        if (isParent(row)) return notForSale(row.where, identity);
        const parent = parents.get(row.id("parent") ?? "");
        const { where, patch } = single(rows, skuOf, (each) => readProduct(each, parent, warnings));
        if (patch.price === undefined) return withoutPrice(where, identity, warnings);
        warnOfOtherPrices(row, patch, otherPrices, warnings);
        const showcase = inherit(readShowcase(row, options), parent?.showcase);
        return [{ kind: "products", where, patch: { ...patch, ...identity, ...showcase } }];
      },
    };
  },
});

function readProduct(row: Row<Field>, parent: Parent | undefined, warnings: Warnings): ProductPatch {
  const stock = readStock(row, warnings);
  // A product with zero stock is not also marked unavailable, so that a later stock count can put it back on sale.
  const isSoldOutByCount = typeof stock === "number" && stock <= 0;
  const isOnBackorder = row.text("in_stock")?.toLowerCase() === "backorder";
  const inStock = isOnBackorder || isSoldOutByCount || row.flag("in_stock");
  const isSoldElsewhere = isOfType(row, /external/i);
  const attributes = ATTRIBUTES.map((n) => [row.text(`attribute${n}`), row.text(`value${n}`)].map(unescaped));
  return {
    sku: skuOf(row),
    name: plainText(unescaped(row.text("name"))) ?? row.missing("name"),
    price: priceToday(row.amount("price"), row.amount("sale_price"), () => isSaleOn(row)),
    stock,
    available: isSoldElsewhere ? false : isOnSale(isPublished(row), parent?.published, inStock),
    family: parent?.sku ?? row.id("parent"),
    options: row.has("attribute1") ? readOptions(attributes.map((pair) => pair.map(plainText))) : undefined,
    description: descriptionOf(row) ?? parent?.description ?? descriptionOf(row),
  };
}

/** The export has no address for a product, but WordPress takes its id to its page. */
function readShowcase(row: Row<Field>, options: ImportOptions): Showcase {
  const image = firstLink(row, "image");
  // The rest is on its parent's row, which an export may leave out.
  if (isOfType(row, /variation/i)) return { image: image ?? undefined };
  const id = Number.parseInt(row.id("id") ?? "", 10);
  return {
    categories: categoriesIn([row.textIfAny("category"), row.textIfAny("tags")]),
    image,
    url: id ? onSite(options, `?p=${id}`) : undefined,
  };
}

function readStock(row: Row<Field>, warnings: Warnings): number | null | undefined {
  if (row.text("backorders")?.toLowerCase() === "notify" || row.flag("backorders")) return null;
  if (row.text("stock")?.toLowerCase() !== "parent") return row.integer("stock");
  warnings.add({ code: "stock_shared", id: skuOf(row) }, row.where);
  return null;
}

function descriptionOf(row: Row<Field>): string | null | undefined {
  if (!row.has("summary") && !row.has("description")) return undefined;
  const html = [row.paragraphs("summary"), row.paragraphs("description")].map(unescaped).join("\n");
  // The export writes a line break as a backslash and an n, and doubles a backslash that was before an n already.
  return plainText(html.replace(/\\\\n|\\n/g, (escaped) => (escaped === "\\n" ? "\n" : "\\n")));
}

/** The export puts a backslash before a comma within a value, and an apostrophe before what looks like a formula. */
function unescaped(text: string | null | undefined): string | null | undefined {
  return text ? text.replaceAll("\\,", ",").replace(/^'(?=[=+@-])/, "") : text;
}
