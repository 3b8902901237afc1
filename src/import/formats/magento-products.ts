// Magento's product export: a row for each product, and another for each store view that changes it.
import type { ImportOptions } from "../options.ts";
import type { ProductPatch } from "../source.ts";
import { defineFormat } from "../table/format.ts";
import type { Row } from "../table/row.ts";
import { plainText } from "./html.ts";
import { isSaleOn, priceToday } from "./prices.ts";
import { categoriesIn, inherit, onSite, type Showcase } from "./showcase.ts";
import { single } from "./single.ts";
import { isOnSale, notForSale, withoutPrice } from "./variants.ts";

const COLUMNS = {
  sku: ["sku"],
  store_view: ["store_view_code"],
  type: ["product_type"],
  name: ["name"],
  summary: ["short_description"],
  description: ["description"],
  online: ["product_online"],
  price: ["price"],
  sale_price: ["special_price"],
  sale_starts: ["special_price_from_date"],
  sale_ends: ["special_price_to_date"],
  stock: ["qty"],
  in_stock: ["is_in_stock"],
  manage_stock: ["manage_stock"],
  manage_stock_by_default: ["use_config_manage_stock"],
  backorders: ["allow_backorders"],
  backorders_by_default: ["use_config_backorders"],
  category: ["categories"],
  image: ["base_image"],
  url_key: ["url_key"],
  variations: ["configurable_variations"],
};
type Field = keyof typeof COLUMNS;

/** What a parent tells of one of its variants. */
type Variant = Pick<ProductPatch, "family" | "options" | "description" | "available"> & { showcase: Showcase };

const skuOf = (row: Row<Field>) => row.id("sku") ?? row.missing("sku");

export const magentoProducts = defineFormat({
  kind: "magento_products",
  holds: "products",
  specificity: 2,
  columns: COLUMNS,
  needs: [["sku"], ["name"], ["price"], ["store_view", "online", "variations"]],
  numbers: ["price", "sale_price", "stock"],
  dates: ["sale_starts", "sale_ends"],
  key: skuOf,
  reader({ options, warnings }) {
    const variants = new Map<string, Variant>();
    return {
      survey(rows) {
        for (const row of rows) for (const [sku, variant] of variantsOf(row, options)) variants.set(sku, variant);
      },
      read(rows) {
        const [main = rows[0], ...repeats] = rows.filter((row) => !row.text("store_view"));
        const sku = skuOf(main);
        const type = main.text("type")?.toLowerCase();
        if (type === "bundle") warnings.count(sku, { code: "bundle" });
        if (type === "configurable" || type === "grouped" || type === "bundle") return notForSale(main.where, { sku });

        const { where, patch } = single([main, ...repeats], skuOf, (row) => readProduct(row, variants.get(sku)));
        if (patch.price === undefined) return withoutPrice(where, { sku }, warnings);
        if (rows.some((row) => (priceOf(row) ?? patch.price) !== patch.price)) {
          warnings.count(sku, { code: "store_view_price" });
        }
        const showcase = inherit(readShowcase(main, options), variants.get(sku)?.showcase);
        return [{ kind: "products", where, patch: { ...patch, ...showcase } }];
      },
    };
  },
});

function readProduct(row: Row<Field>, variant: Variant | undefined): ProductPatch {
  const stock = isCounted(row) ? row.integer("stock") : null;
  // A product with zero stock is not also marked unavailable, so that a later stock count can put it back on sale.
  const isSoldOutByCount = typeof stock === "number" && stock <= 0;
  const inStock = isSoldOutByCount || !managesStock(row) ? undefined : row.flag("in_stock");
  return {
    sku: skuOf(row),
    name: plainText(row.text("name")) ?? row.missing("name"),
    price: priceOf(row),
    stock,
    available: isOnSale(isOnline(row), variant?.available, inStock),
    // Only the parent's row tells of these, and an export may leave it out.
    family: variant?.family,
    options: variant?.options,
    description: descriptionOf(row) ?? variant?.description ?? descriptionOf(row),
  };
}

/** Addresses are those of Magento as it is installed: pages end in `.html`, and pictures are in its media folder. */
function readShowcase(row: Row<Field>, options: ImportOptions): Showcase {
  const paths = row.textIfAny("category");
  const file = row.textIfAny("image") === "no_selection" ? null : row.textIfAny("image");
  const key = row.textIfAny("url_key");
  return {
    categories: categoriesIn([paths ? levelsOf(paths) : paths]),
    image: file?.startsWith("/") ? onSite(options, `media/catalog/product${file}`) : file,
    url: key ? onSite(options, `${key}.html`) : undefined,
  };
}

/** Each path starts with the store's root, which is left out: `Default Category/Gear/Bags` gives `Gear>Bags`. */
function levelsOf(paths: string): string {
  const levels = paths.split(/(?<!\\),/).flatMap((path) => path.split(/(?<!\\)\//).slice(1));
  return levels.join(">").replaceAll("\\/", "/");
}

/** A parent lists its variants as `sku=A,size=S|sku=B,size=L`. */
function variantsOf(row: Row<Field>, importOptions: ImportOptions): [sku: string, Variant][] {
  const listed = row.text("variations");
  if (!listed) return [];
  const shared = {
    family: skuOf(row),
    available: isOnline(row),
    description: descriptionOf(row),
    showcase: readShowcase(row, importOptions),
  };
  return listed.split("|").map((variation) => {
    const pairs = variation.split(/,(?=\s*\w+=)/).map((pair) => pair.split(/=(.*)/s, 2).map((half) => half.trim()));
    const { sku, ...options } = Object.fromEntries(pairs);
    if (!sku) throw row.error("variations", { code: "variation_without_sku" });
    return [sku, { ...shared, options }];
  });
}

/** Magento keeps six decimals, and charges the rounded price. */
function priceOf(row: Row<Field>): number | undefined {
  const rounding = true;
  return priceToday(row.amount("price", { rounding }), row.amount("sale_price", { rounding }), () => isSaleOn(row));
}

/** 1 is enabled, and both 2 and 0 are disabled. */
function isOnline(row: Row<Field>): boolean | undefined {
  const isNumber = /\d/.test(row.text("online") ?? "");
  return isNumber ? row.integer("online") === 1 : (row.flag("online") ?? undefined);
}

/** The shop's own defaults are not in the export. As Magento is installed, it counts stock and takes no backorders. */
function managesStock(row: Row<Field>): boolean {
  return row.flag("manage_stock_by_default") === true || row.flag("manage_stock") !== false;
}

function isCounted(row: Row<Field>): boolean {
  const takesBackorders = row.flag("backorders_by_default") !== true && row.flag("backorders") === true;
  return managesStock(row) && !takesBackorders;
}

function descriptionOf(row: Row<Field>): string | null | undefined {
  if (!row.has("summary") && !row.has("description")) return undefined;
  return plainText([row.paragraphs("summary"), row.paragraphs("description")].join("\n"));
}
