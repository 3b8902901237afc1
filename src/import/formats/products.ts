// Anyone's own catalogue.
import { quote, type Warnings } from "../messages/index.ts";
import type { ProductPatch } from "../source.ts";
import { type Column, defineFormat, type Rows, unreadColumns } from "../table/format.ts";
import { FLAGS, type Row } from "../table/row.ts";
import { withoutUnit } from "../table/titles.ts";
import { fold } from "../text.ts";
import { withoutMarkup } from "./html.ts";
import { isSaleOn, warnOfOtherPrices } from "./prices.ts";
import {
  ABOUT_PRICE,
  type ProductField as Field,
  NOT_CHARGED,
  NOT_IN_A_CATALOGUE,
  PRODUCT_COLUMNS,
  STOCK_WORDS,
} from "./product-words.ts";
import { categoriesIn, firstLink, inherit, type Showcase } from "./showcase.ts";
import { single } from "./single.ts";
import { isOnSale, not, notForSale } from "./variants.ts";

const PRICE_HEADERS = new Set(PRODUCT_COLUMNS.price.map(fold));
const PARENT_TYPE = /^(variable|configurable|grouped|parent)$/i;
/** Under "Type", these tell how a platform stores a product, and not what it is. */
const TECHNICAL_TYPE = /^(simple|variation|variant|variable|configurable|grouped|parent)$/i;
const STATUSES = new Map([...FLAGS, ["1", true], ["0", false]]);

const skuOf = (row: Row<Field>) => row.id("sku") ?? row.missing("sku");

export const products = defineFormat({
  kind: "products",
  holds: "products",
  specificity: 0,
  columns: PRODUCT_COLUMNS,
  needs: [
    ["sku"],
    [
      "price",
      "sale_price",
      "stock",
      "available",
      "archived",
      "description",
      "size",
      "colour",
      "family",
      "category",
      "tags",
      "image",
      "url",
    ],
  ],
  unlike: NOT_IN_A_CATALOGUE,
  numbers: ["price", "sale_price", "stock"],
  dates: ["sale_starts", "sale_ends"],
  key: skuOf,
  reader({ options, warnings }, header) {
    const unread = options.map?.price ? [] : unreadColumns(header);
    const rivals = unread.filter(({ title }) => PRICE_HEADERS.has(fold(withoutUnit(title))));
    const otherPrices = unread.filter(
      (it) => ABOUT_PRICE.test(it.title) && !NOT_CHARGED.test(it.title) && !rivals.includes(it),
    );
    const parents = new Set<string>();
    const showcases = new Map<string, Showcase>();
    function noteParent([row]: Rows<Field>): void {
      const family = row.id("family");
      if (family && family !== skuOf(row)) parents.add(family);
      else showcases.set(skuOf(row), readShowcase(row));
    }
    return {
      survey: header.positions.has("family") ? noteParent : undefined,
      read(rows) {
        const [row] = rows;
        const sku = skuOf(row);
        const isParent = (parents.has(sku) && !row.id("family")) || PARENT_TYPE.test(row.text("type") ?? "");
        if (isParent) {
          warnings.count(sku, { code: "parent" });
          return notForSale(row.where, { sku });
        }
        refuseRivalPrices(row, rivals);
        const { where, patch } = single(rows, skuOf, readProduct);
        warnOfOtherPrices(row, patch, otherPrices, warnings);
        warnOfDoubts(row, patch, warnings);
        const own = readShowcase(row);
        const showcase = inherit(own, showcases.get(patch.family ?? ""));
        return [{ kind: "products", where, patch: { ...patch, ...showcase, url: own.url ?? showcase.url } }];
      },
    };
  },
});

function readProduct(row: Row<Field>): ProductPatch {
  const options = (["variant", "size", "colour"] as const)
    .filter((field) => row.has(field))
    .map((name) => ({ name, aliases: PRODUCT_COLUMNS[name], value: row.text(name) ?? null }));
  return {
    sku: skuOf(row),
    name: row.has("name") ? (withoutMarkup(row.text("name")) ?? row.missing("name")) : undefined,
    price: readPrice(row),
    stock: readStock(row),
    available: readAvailable(row),
    family: row.id("family"),
    description: withoutMarkup(row.paragraphs("description")),
    parts: { options },
  };
}

function readShowcase(row: Row<Field>): Showcase {
  const type = row.textIfAny("type");
  const kind = type && !TECHNICAL_TYPE.test(type) ? type : undefined;
  return {
    categories: categoriesIn([row.textIfAny("category"), kind, row.textIfAny("tags")]),
    image: firstLink(row, "image"),
    url: row.textIfAny("url"),
  };
}

function readPrice(row: Row<Field>): number | undefined {
  // Sheets hold 0 for "no offer" far more often than for "free".
  const salePrice = row.amount("sale_price");
  if (salePrice && row.flag("on_sale") !== false && isSaleOn(row)) return salePrice;
  return row.has("price") ? (row.amount("price") ?? row.missing("price")) : undefined;
}

/** Beside "Price", a "Unit price" may be the price of a kilo, and beside "Retail price", "Price" may be the cost. */
function refuseRivalPrices(row: Row<Field>, rivals: Column[]): void {
  const rival = rivals.find(
    ({ position }) => !row.isNothing(position) && row.amountIfAny(position) !== row.amount("price"),
  );
  if (!rival) return;
  throw row.error("price", { code: "rival_price", other: quote(row.cell(rival.position)), header: rival.title });
}

/** A column such as "En stock" may hold counts, or yes and no. */
function readStock(row: Row<Field>): number | null | undefined {
  // Where stock is not tracked, an export still writes 0 for it.
  if (row.text("track_stock") && row.isNothing("track_stock")) return null;
  const said = STOCK_WORDS.get(fold(String(row.cell("stock"))));
  return said === undefined ? row.integer("stock") : said;
}

function readAvailable(row: Row<Field>): boolean | undefined {
  // A number under "Available" is a stock count. If it were read as "yes", the product would sell without limit.
  if (!row.has("stock") && Number(row.cell("available")) > 1) {
    throw row.error("available", { code: "may_be_stock" });
  }
  // Under "Archived", any mark is a yes, such as the date on which it was.
  const isArchived = row.has("archived") ? isMarked(row) : undefined;
  return isOnSale(row.flag("available"), not(isArchived), readStatus(row));
}

/** The word "archived" means no under "Active", and yes here. */
function isMarked(row: Row<Field>): boolean {
  const isOwnWord = PRODUCT_COLUMNS.archived.some((word) => fold(word) === fold(row.text("archived") ?? ""));
  return isOwnWord || !row.isNothing("archived");
}

/** A status may be about anything, such as "new" or "used", so a word that is not known decides nothing. */
function readStatus(row: Row<Field>): boolean | undefined {
  const status = row.text("product_status") ?? "";
  return STATUSES.get(/^-?\d/.test(status) ? String(Number(status)) : fold(status));
}

function warnOfDoubts(row: Row<Field>, { sku, price = 0 }: ProductPatch, warnings: Warnings): void {
  if (row.text("product_status") && readStatus(row) === undefined) {
    warnings.count(sku, { code: "unread_status" });
  }
  if (price > (row.amountIfAny("price") ?? price)) {
    warnings.count(sku, { code: "sale_above_price" });
  }
}
