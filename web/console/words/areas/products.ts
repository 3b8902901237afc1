const en = {
  products: {
    lead: "They come from your imports or your connected shop, so change them there. The stock is what is left after the orders and exchanges made in chat.",
    search: "Name or SKU",
    none: "No products yet",
    importThem: "Import your catalogue",
    askAdmin: "An admin can import the catalogue.",
    option: (name: string, value: string) => `${name}: ${value}`,
    oneOf: (count: string) => `one of ${count} variants`,
    picture: (name: string) => `Open the picture of ${name}`,
    inStock: (count: string) => `${count} in stock`,
    notCounted: "Stock not counted",
    outOfStock: "Out of stock",
    notOnSale: "Not on sale",
  },
};

const fr: typeof en = {
  products: {
    lead: "Ils viennent de vos imports ou de votre boutique connectée : c'est là qu'ils se modifient. Le stock est ce qui reste après les commandes et les échanges faits dans le chat.",
    search: "Nom ou référence",
    none: "Aucun produit pour l'instant",
    importThem: "Importez votre catalogue",
    askAdmin: "Un administrateur peut importer le catalogue.",
    option: (name, value) => `${name}\u00a0: ${value}`,
    oneOf: (count) => `une des ${count} variantes`,
    picture: (name) => `Ouvrir l'image de ${name}`,
    inStock: (count) => `${count} en stock`,
    notCounted: "Stock non suivi",
    outOfStock: "Épuisé",
    notOnSale: "Retiré de la vente",
  },
};

export const products = { en, fr };
