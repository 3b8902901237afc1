// Square's item library: a row for each variation of an item, and a set of columns for each location.
import { parseHttpUrl } from "../../base/url.ts";
import { sum } from "../../shop/money.ts";
import type { ProductPatch } from "../source.ts";
import { type Column, defineFormat, unreadColumns } from "../table/format.ts";
import type { Row } from "../table/row.ts";
import { fold } from "../text.ts";
import { withoutMarkup } from "./html.ts";
import { warnOfOtherPrices } from "./prices.ts";
import { categoriesIn } from "./showcase.ts";
import { single } from "./single.ts";
import { isOnSale, listingFrom, not, readOptions, withoutPrice } from "./variants.ts";

const COLUMNS = {
  token: ["Token"],
  name: ["Item Name"],
  variation: ["Variation Name"],
  sku: ["SKU"],
  description: ["Description"],
  price: ["Price"],
  stock: [],
  archived: ["Archived"],
  sellable: ["Sellable"],
  category: ["Categories", "Category"],
  reporting_category: ["Reporting Category"],
  url: ["Permalink"],
  option1: ["Option Name 1"],
  value1: ["Option Value 1"],
  option2: ["Option Name 2"],
  value2: ["Option Value 2"],
  option3: ["Option Name 3"],
  value3: ["Option Value 3"],
};
type Field = keyof typeof COLUMNS;

type Locations = Record<"quantities" | "enabled", Column[]>;

const listingOf = (row: Row<Field>) => listingFrom("square", row.id("token"));
const skuOf = (row: Row<Field>) => row.id("sku") ?? listingOf(row) ?? row.missing("sku");

export const squareItems = defineFormat({
  kind: "square_items",
  holds: "products",
  specificity: 2,
  columns: COLUMNS,
  needs: [["token"], ["name"], ["variation"], ["price"]],
  numbers: ["price"],
  key: skuOf,
  reader({ warnings }, header) {
    const titled = (pattern: RegExp) => unreadColumns(header).filter(({ title }) => pattern.test(title));
    const locations = { quantities: titled(/^current.?quantity/i), enabled: titled(/^enabled./i) };
    const otherPrices = titled(/^price.|^online.?sale.?price/i);
    return {
      read(rows) {
        const [row] = rows;
        const identity = { sku: skuOf(row), listing: listingOf(row) };
        // The price of such an item is typed at the till.
        const isVariable = /^variable$/i.test(row.text("price") ?? "");
        if (isVariable || row.amount("price") === null) return withoutPrice(row.where, identity, warnings);
        const { where, patch } = single(rows, skuOf, (each) => readVariation(each, locations));
        warnOfOtherPrices(row, patch, otherPrices, warnings);
        return [{ kind: "products", where, patch: { ...patch, ...identity } }];
      },
    };
  },
});

function readVariation(row: Row<Field>, { quantities, enabled }: Locations): ProductPatch {
  const item = row.text("name") ?? row.missing("name");
  // Square calls an item's only variation "Regular".
  const variation = fold(row.text("variation") ?? "") === "regular" ? null : row.text("variation");
  const named = ([1, 2, 3] as const).map((n) => [row.text(`option${n}`), row.text(`value${n}`)]);
  const isSoldSomewhere = enabled.length > 0 ? enabled.some(({ position }) => row.flag(position) !== false) : undefined;
  return {
    sku: skuOf(row),
    name: variation ? `${item} - ${variation}` : item,
    price: row.amount("price") ?? row.missing("price"),
    stock: row.has("stock") ? row.integer("stock") : totalStock(row, quantities),
    available: isOnSale(not(row.flag("archived")), row.flag("sellable"), isSoldSomewhere),
    family: item,
    options: readOptions(row.text("value1") ? named : [["Variation", variation]]),
    description: withoutMarkup(row.paragraphs("description")),
    categories: categoriesIn([row.textIfAny("category"), row.textIfAny("reporting_category")]),
    // A permalink may be only a slug, from which Square's address cannot be made.
    url: parseHttpUrl(row.textIfAny("url") ?? "")?.href,
  };
}

/** A location leaves the quantity blank for what it does not count. */
function totalStock(row: Row<Field>, quantities: Column[]): number | null | undefined {
  if (quantities.length === 0) return undefined;
  const counts = quantities.flatMap(({ position }) => row.integer(position) ?? []);
  return counts.length > 0 ? sum(counts) : null;
}
