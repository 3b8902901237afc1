// PrestaShop's export of its product list, and the sheet from which it imports products, in English or French.
import { badInput } from "../messages/index.ts";
import type { ImportOptions } from "../options.ts";
import type { ProductPatch } from "../source.ts";
import { defineFormat } from "../table/format.ts";
import type { Row } from "../table/row.ts";
import { plainText } from "./html.ts";
import { isSaleOn } from "./prices.ts";
import { categoriesIn, firstLink, onSite, type Showcase } from "./showcase.ts";
import { single } from "./single.ts";
import { isOnSale, listingFrom } from "./variants.ts";

const COLUMNS = {
  id: ["Product ID", "ID"],
  sku: ["Reference"],
  name: ["Name", "Nom"],
  // Its "Unit price" is that of a kilo or a litre, and its "Wholesale price" is the shop's cost.
  price: ["Price (tax incl.)", "Price tax included", "Final price", "Montant TTC", "Prix TTC", "Prix final"],
  price_before_tax: ["Price (tax excl.)", "Price tax excluded", "Base price", "Montant HT", "Prix HT", "Prix de base"],
  discount: ["Discount amount", "Montant de la remise"],
  discount_percent: ["Discount percent", "Pourcentage de réduction"],
  sale_starts: ["Discount from (yyyy-mm-dd)", "Réduction de (AAAA-MM-JJ)"],
  sale_ends: ["Discount to (yyyy-mm-dd)", "Réduction à (AAAA-MM-JJ)"],
  stock: ["Quantity", "Quantité"],
  active: ["Active (0/1)", "Actif (0/1)"],
  product_status: ["Status", "État", "Statut"],
  orderable: ["Available for order (0 = No, 1 = Yes)", "Disponible à la commande (0 = Non, 1 = Oui)"],
  position: ["Position"],
  summary: ["Summary", "Short description", "Récapitulatif", "Résumé"],
  description: ["Description"],
  category: ["Categories (x,y,z...)", "Catégories (x,y,z...)", "Category", "Catégorie"],
  tags: ["Tags (x,y,z...)", "Mots-clés (x,y,z...)"],
  image: ["Image URLs (x,y,z...)", "URL des images (x,y,z...)", "URL des images (x,y,z, etc.)", "Image"],
};
type Field = keyof typeof COLUMNS;

const listingOf = (row: Row<Field>) => listingFrom("prestashop", row.id("id"));
const skuOf = (row: Row<Field>) => row.id("sku") ?? listingOf(row) ?? row.missing("sku");

export const prestashopProducts = defineFormat({
  kind: "prestashop_products",
  holds: "products",
  specificity: 2,
  columns: COLUMNS,
  needs: [["id"], ["sku"], ["name"], ["price", "price_before_tax"], ["active", "position"]],
  numbers: ["price", "price_before_tax", "discount", "stock"],
  dates: ["sale_starts", "sale_ends"],
  key: skuOf,
  reader: ({ options }) => ({
    read(rows) {
      const { where, patch } = single(rows, skuOf, readProduct);
      return [
        {
          kind: "products",
          where,
          patch: { ...patch, ...readShowcase(rows[0], options), listing: listingOf(rows[0]) },
        },
      ];
    },
  }),
});

function readProduct(row: Row<Field>): ProductPatch {
  const hasDescription = row.has("summary") || row.has("description");
  const description = [row.paragraphs("summary"), row.paragraphs("description")].join("\n");
  return {
    sku: skuOf(row),
    name: row.text("name") ?? row.missing("name"),
    price: readPrice(row),
    stock: row.integer("stock"),
    available: isOnSale(row.flag("active"), row.flag("product_status"), row.flag("orderable")),
    description: hasDescription ? plainText(description) : undefined,
  };
}

/** PrestaShop takes a product's id to its page, however the shop writes its addresses. */
function readShowcase(row: Row<Field>, options: ImportOptions): Showcase {
  const id = Number.parseInt(row.id("id") ?? "", 10);
  return {
    // The import sheet may give a category by its number, which tells nothing here.
    categories: categoriesIn([row.textIfAny("category"), row.textIfAny("tags")])?.filter((name) => !/^\d+$/.test(name)),
    image: firstLink(row, "image"),
    url: id ? onSite(options, `index.php?controller=product&id_product=${id}`) : undefined,
  };
}

function readPrice(row: Row<Field>): number {
  if (!row.has("price")) {
    throw badInput(row.place("price_before_tax"), { code: "prices_before_tax" });
  }
  // PrestaShop works this price out to six decimals, and charges it rounded.
  const price = row.amount("price", { rounding: true }) ?? row.missing("price");
  const amountOff = row.amount("discount", { rounding: true });
  const percent = Number(row.text("discount_percent")?.replace(",", ".").replace("%", "") ?? 0);
  if (!(percent >= 0 && percent <= 100)) throw row.error("discount_percent", { code: "not_a_percentage" });
  const discount = amountOff || Math.round((price * percent) / 100);
  if (discount > price) throw row.error("discount", { code: "above_price" });
  return discount > 0 && isSaleOn(row) ? price - discount : price;
}
