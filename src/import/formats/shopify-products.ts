// Shopify's product export, under its older and newer headers: a row for each variant or image of a product.
import type { ImportOptions } from "../options.ts";
import type { Change, ProductPatch } from "../source.ts";
import { variantListing } from "../staging/listings.ts";
import { defineFormat, type Rows } from "../table/format.ts";
import { FLAGS, type Row } from "../table/row.ts";
import { fold } from "../text.ts";
import { plainText } from "./html.ts";
import { categoriesIn, inherit, onSite, type Showcase } from "./showcase.ts";
import { readOptions } from "./variants.ts";

const COLUMNS = {
  handle: ["Handle", "URL handle"],
  name: ["Title"],
  description: ["Body (HTML)", "Description"],
  published: ["Published", "Published on online store"],
  status: ["Status"],
  option1: ["Option1 Name"],
  value1: ["Option1 Value"],
  option2: ["Option2 Name"],
  value2: ["Option2 Value"],
  option3: ["Option3 Name"],
  value3: ["Option3 Value"],
  sku: ["Variant SKU", "SKU"],
  price: ["Variant Price", "Price"],
  tracker: ["Variant Inventory Tracker", "Inventory tracker"],
  stock: ["Variant Inventory Qty", "Inventory quantity"],
  policy: ["Variant Inventory Policy", "Continue selling when out of stock"],
  category: ["Product Category", "Standardized Product Type"],
  type: ["Type", "Custom Product Type"],
  tags: ["Tags"],
  gift_card: ["Gift Card"],
  image: ["Image Src", "Product image URL"],
  variant_image: ["Variant Image", "Variant image URL"],
};
type Field = keyof typeof COLUMNS;

const handleOf = (row: Row<Field>) => row.id("handle")?.toLowerCase() ?? row.missing("handle");

export const shopifyProducts = defineFormat({
  kind: "shopify_products",
  holds: "products",
  specificity: 2,
  columns: COLUMNS,
  needs: [["handle"], ["name"], ["price"]],
  signature: "tracker",
  numbers: ["price"],
  key: handleOf,
  reader({ options, warnings }) {
    const skus = new Set<string>();
    return {
      read(rows) {
        const head = rows.find((row) => row.text("name")) ?? rows[0];
        const variants = rows.filter((row) => row.text("price") ?? row.text("sku") ?? row.text("value1"));
        if (!head.has("stock")) {
          warnings.add({ code: "no_shopify_stock" });
        }
        const showcase = readShowcase(head, rows, options);
        return variants.map((row): Change => {
          const patch = { ...readVariant(head, row), ...inherit({ image: row.textIfAny("variant_image") }, showcase) };
          // Shopify lets variants share a SKU, and here it has to name one thing.
          if (skus.has(patch.sku)) {
            const sku = listingOf(row);
            if (skus.has(sku)) throw row.error("handle", { code: "variant_twice" });
            warnings.add({ code: "sku_taken", id: patch.sku, other: sku }, row.where);
            patch.sku = sku;
          }
          skus.add(patch.sku);
          return { kind: "products", where: row.where, patch };
        });
      },
    };
  },
});

function readVariant(head: Row<Field>, row: Row<Field>): ProductPatch {
  const values = valuesOf(row);
  const title = head.text("name") ?? head.missing("name");
  const names = [head.text("option1"), head.text("option2"), head.text("option3")];
  const hasOptions = row.has("value1");
  const family = values.length > 0 ? handleOf(row) : null;
  const options = readOptions(values.map((value, index) => [names[index], value]));
  const isDraft = /^(draft|archived)$/i.test(head.text("status") ?? "");
  const isUncounted = row.text("tracker") === null || /^(continue|true)$/i.test(row.text("policy") ?? "");
  return {
    sku: row.id("sku") ?? listingOf(row),
    // Without their options, a product's variants cannot be told apart.
    listing: hasOptions ? listingOf(row) : undefined,
    name: values.length > 0 ? `${title} - ${values.join(" / ")}` : title,
    price: row.amount("price") ?? row.missing("price"),
    stock: isUncounted ? null : row.integer("stock"),
    available: head.has("status") || head.has("published") ? !isDraft && head.flag("published") !== false : undefined,
    family: hasOptions ? family : undefined,
    options: hasOptions && head.has("option1") ? options : undefined,
    description: plainText(head.paragraphs("description")),
  };
}

function readShowcase(head: Row<Field>, rows: Rows<Field>, options: ImportOptions): Showcase {
  const giftCard = FLAGS.get(fold(head.textIfAny("gift_card") ?? "")) ? "gift card" : undefined;
  const listed = (["category", "type", "tags"] as const).map((field) => head.textIfAny(field));
  return {
    categories: categoriesIn([...listed, giftCard]),
    image: [head, ...rows].map((row) => row.textIfAny("image")).find(Boolean) ?? head.textIfAny("image"),
    url: onSite(options, `products/${handleOf(head)}`),
  };
}

function valuesOf(row: Row<Field>): string[] {
  const values = [row.text("value1"), row.text("value2"), row.text("value3")];
  return values.flatMap((value) => (value && value.toLowerCase() !== "default title" ? value : []));
}

function listingOf(row: Row<Field>): string {
  return variantListing(handleOf(row), valuesOf(row));
}
