// The words and headers of anyone's own catalogue, in English and French.
import { headers } from "../table/format.ts";
import { vocabulary } from "../table/row.ts";

export const PRODUCT_COLUMNS = {
  sku: headers(
    "sku, ugs, product code/sku, référence, réf, product code, item code, item number, code article, code produit, référence produit",
    "référence article, réf produit, réf article, product sku, item sku, product reference, part number, item no",
    "product number, n° article, product id, id produit, item id, code, id, ean, barcode, code-barres",
  ),
  name: headers(
    "name, nom, product name, item name, nom du produit, nom produit, désignation, libellé, title, titre",
    "product title, intitulé, nom de l'article, product, produit, item, article",
  ),
  price: headers(
    "prix ttc, prix de vente ttc, prix unitaire ttc, pu ttc, tarif ttc, pv ttc, prix public ttc, price incl tax",
    "price incl vat, price inc vat, price tax included, price tax incl, price including tax, price including vat",
    "price, prix, selling price, retail price, regular price, prix de vente, product price, item price, prix public",
    "tarif, tarif régulier, unit price, prix unitaire, pu",
  ),
  sale_price: headers(
    "sale price, special price, promo price, discounted price, offer price, prix promo, prix promo ttc, tarif promo",
    "prix soldé, prix remisé, prix spécial, prix promotionnel",
  ),
  on_sale: headers("on sale, en promo, en promotion, en solde"),
  sale_starts: headers(
    "sale starts, sale start, sale start date, date sale price starts, special price from date, début promo",
    "début de promo, date de début de promo",
  ),
  sale_ends: headers(
    "sale ends, sale end, sale end date, date sale price ends, special price to date, fin promo, fin de promo",
    "date de fin de promo",
  ),
  stock: headers(
    "stock, stock quantity, stock level, quantity in stock, inventory, on hand, quantité en stock, qté en stock",
    "stock qty, qty in stock, units in stock, quantity on hand, qty on hand, current stock, available stock",
    "inventory quantity, quantity available, qty available, stock actuel, stock restant, stock dispo, qté stock",
    "stock disponible, quantité disponible, qté disponible, qté dispo, current quantity, quantity, qty, quantité",
    "qté, current stock level, in stock, en stock",
  ),
  track_stock: headers(
    "track stock, track inventory, inventory tracking, track quantity, manage stock, gérer le stock, suivi du stock",
  ),
  available: headers(
    "available, active, enabled, published, is active, is available, is enabled, active (0/1), for sale, sellable",
    "online, visible, is visible, product visible, allow purchases, purchasable",
    "disponible, actif, actif (0/1), activé, en vente, publié, en ligne",
  ),
  archived: headers(
    "archived, inactive, disabled, discontinued, deleted, hidden, draft, is archived, is deleted, archivé, inactif",
    "désactivé, supprimé, masqué, arrêté, indisponible",
  ),
  product_status: headers("status, product status, statut, état"),
  family: headers("family, parent, parent sku, sku parent, référence parent, item group id"),
  type: headers("type, product type, type de produit"),
  variant: headers("variant, variation, variant name, variation name, variante, déclinaison"),
  size: headers("size, taille"),
  colour: headers("colour, color, couleur, coloris"),
  description: headers("description, descriptif, short description, description courte"),
  category: headers("categories, category, product category, catégories, catégorie, rayon, collection, collections"),
  tags: headers("tags, tag, product tags, étiquettes, mots-clés"),
  image: headers(
    "image, image url, image link, image src, product image, product image url, main image, images, picture, photo",
    "photo url, url image, url de l'image, lien image",
  ),
  url: headers("url, product url, link, product link, permalink, lien, lien produit, url produit, url du produit"),
  currency: headers("currency, currency code, devise, monnaie"),
};
export type ProductField = keyof typeof PRODUCT_COLUMNS;

/** Sales and stock movements have SKUs, prices and quantities too. Read as a catalogue, they would replace its stock. */
export const NOT_IN_A_CATALOGUE = headers(
  "order, order id, order number, order no, order date, sale date, date sold, n° commande, n° de commande",
  "numéro de commande, date de commande, date de vente, customer, customer id, customer name, client, buyer, email",
  "first name, prénom, invoice, invoice number, facture, n° facture, transaction id, receipt number, quantity sold",
  "units sold, quantité vendue, gross sales, net sales, committed, committed (not editable)",
);

export const STOCK_WORDS = vocabulary([
  [null, "unlimited, illimité, illimitée, yes, true, oui, vrai, in stock, en stock"],
  [0, "no, false, non, faux, out of stock, sold out, épuisé, rupture, en rupture, rupture de stock"],
]);

/** Headers of what may change the price that a customer pays. */
export const ABOUT_PRICE = /price|prix|tarif|discount|remise|r[ée]duction|promo|solde/i;

/** Among those, the prices that no customer pays: the shop's cost, a former price, a price per kilo or before tax. */
export const NOT_CHARGED =
  /cost|co[uû]t|achat|revient|purchase|buy|supplier|fournisseur|wholesale|\bgros|compare|barré|conseillé|msrp|rrp|\bht\b|excl|\bper\b|kg|kilo|litre|liter/i;
