// WooCommerce writes its headers in the language of whoever exports, and translators have changed some over the years.
// Each list runs through English, French, German, Spanish, Italian and Dutch.

export const ATTRIBUTES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] as const;
type Attribute = (typeof ATTRIBUTES)[number];

const attributeName = (n: Attribute) => [
  `Attribute ${n} name`,
  `Nom de l'attribut ${n}`,
  `Attribut ${n} Name`,
  `Nombre del atributo ${n}`,
  `Nome dell'attributo ${n}`,
  `Attributo ${n} nome`,
  `Naam eigenschap ${n}`,
  `Attribuut ${n} naam`,
];

const attributeValue = (n: Attribute) => [
  `Attribute ${n} value(s)`,
  `Valeur(s) de l'attribut ${n}`,
  `Attribut ${n} Wert(e)`,
  `Valor(es) del atributo ${n}`,
  `Valore dell'attributo ${n}`,
  `Attributo ${n} valuta(e)`,
  `Waarde eigenschap ${n}`,
  `Attribuut ${n} waarde(n)`,
];

const attributeColumns = Object.fromEntries(
  ATTRIBUTES.flatMap((n) => [
    [`attribute${n}`, attributeName(n)],
    [`value${n}`, attributeValue(n)],
  ]),
) as Record<`${"attribute" | "value"}${Attribute}`, string[]>;

export const WOOCOMMERCE_COLUMNS = {
  id: ["ID"],
  type: ["Type", "Typ", "Tipo"],
  sku: ["SKU", "UGS", "Artikelnummer", "COD"],
  name: ["Name", "Nom", "Nombre", "Nome", "Naam"],
  published: ["Published", "Publié", "Veröffentlicht", "Publicado", "Pubblicato", "Gepubliceerd"],
  summary: [
    "Short description",
    "Description courte",
    "Kurzbeschreibung",
    "Descripción corta",
    "Breve descrizione",
    "Korte beschrijving",
    "Korte omschrijving",
  ],
  description: ["Description", "Beschreibung", "Descripción", "Descrizione", "Beschrijving"],
  in_stock: [
    "In stock?",
    "En stock ?",
    "Vorrätig?",
    "¿En inventario?",
    "¿Existencias?",
    "¿Hay existencias?",
    "Op voorraad?",
  ],
  stock: ["Stock", "Lager", "Bestand", "Lagerbestand", "Inventario", "Magazzino", "Voorraad"],
  backorders: [
    "Backorders allowed?",
    "Autoriser les commandes de produits en rupture ?",
    "Lieferrückstände erlaubt?",
    "¿Permitir reservas de productos agotados?",
    "¿Permitir pedidos pendientes?",
    "Abilita gli ordini arretrati?",
    "Nabestellingen toestaan?",
  ],
  price: [
    "Regular price",
    "Tarif régulier",
    "Regulärer Preis",
    "Precio normal",
    "Prezzo di listino",
    "Reguliere prijs",
    "Normale prijs",
  ],
  sale_price: ["Sale price", "Tarif promo", "Angebotspreis", "Precio rebajado", "Prezzo in offerta", "Actieprijs"],
  sale_starts: [
    "Date sale price starts",
    "Date de début de promo",
    "Datum, an dem Angebotspreis beginnt",
    "Día en que empieza el precio rebajado",
    "Data di partenza del prezzo in saldo",
    "Startdatum actieprijs",
  ],
  sale_ends: [
    "Date sale price ends",
    "Date de fin de promo",
    "Datum, an dem Angebotspreis endet",
    "Día en que termina el precio rebajado",
    "Data in cui termina l'offerta",
    "Termine data del prezzo di vendita",
    "Einddatum actieprijs",
  ],
  category: ["Categories", "Catégories", "Kategorien", "Categorías", "Categorie", "Categorieën"],
  tags: ["Tags", "Étiquettes", "Schlagwörter", "Schlagworte", "Etiquetas", "Tag"],
  image: ["Images", "Bilder", "Imágenes", "Immagine", "Immagini", "Afbeeldingen"],
  parent: ["Parent", "Übergeordnetes Produkt", "Superior", "Genitore", "Hoofd"],
  ...attributeColumns,
};
export type WooCommerceField = keyof typeof WOOCOMMERCE_COLUMNS;

/** Headers about a price, but for what plugins add: their own fields, and Germany's prices per unit. */
export const ABOUT_PRICE = /^(?!meta:|.*grundpreis).*(?:price|tarif|prix|preis|precio|prezzo|prijs|offerta)/i;
