import type { Schemas } from "../../../api-types.ts";
import { badValues } from "./import/bad-values.ts";
import { controls } from "./import/controls.ts";
import { problems } from "./import/problems.ts";
import type { Sentence } from "./import/sentence.ts";
import { warnings } from "./import/warnings.ts";

/** A code of the server's that has no sentence is a type error here. */
function messagesIn(language: "en" | "fr"): Record<Schemas["ImportFact"]["code"], Sentence> {
  return { ...problems[language], ...badValues[language], ...warnings[language] };
}

const en = {
  import: {
    lead: "Bring in products, customers and orders. You see what would change first.",
    drop: "Drop a file here",
    formats: "A Shopify, WooCommerce, Magento, PrestaShop or Square export, your own CSV or .xlsx, or a shop file",
    oneAtATime: "One file at a time, with orders last.",
    tooLarge: (mb: number) => `The file is over ${mb} MB. Split it, or import it on the server with guichet import.`,
    sending: "Sending the file…",
    checking: (count: string) => `Checking: ${count} records`,
    reading: (count: string, total: string) => `${count} of ${total} records`,
    preview: "This is a preview. Nothing changes until you publish.",
    noChange: "This file would change nothing.",
    publish: "Publish",
    published: "Published. Customers see it now.",
    another: "Another file",
    export: "Export the shop",
    exportLead: "Customers, products, orders and the ledger, in one file that can be imported again.",
    counts: { added: "Added", updated: "Updated", unchanged: "Unchanged" },
    kinds: {
      products: "Products",
      customers: "Customers",
      orders: "Orders",
      ledger: "Ledger",
      shop_file: "Shop file",
      shopify_orders: "Shopify orders",
      shopify_products: "Shopify products",
      shopify_customers: "Shopify customers",
      woocommerce_products: "WooCommerce products",
      magento_products: "Magento products",
      prestashop_products: "PrestaShop products",
      square_items: "Square items",
    },
    questions: {
      decimal: "Which is the decimal mark?",
      date_order: "Which comes first in dates?",
      currency: "Which currency is this?",
      map: "A column is missing or unclear: name it below.",
      kind: "What does this file hold?",
    },
    ...controls.en,
    messages: messagesIn("en"),
    quoted: (text: string) => `“${text}”`,
    place: { sheet: "sheet", row: "row", column: "column", line: "near line" },
    counted: (count: string, examples: string) => `${count} in all: ${examples}`,
    refused: "The server could not take this file.",
    changed: {
      ask: "The file has changed or moved since you chose it. Nothing was published. Choose it again to preview it as it is now.",
      choose: "Choose it again",
      previewed: "The file had changed since its preview, so nothing was published. This is a new preview.",
    },
    samples: {
      added: (kind: string) => `${kind} to add`,
      updated: (kind: string) => `${kind} to update`,
      showAll: (count: number) => `Show ${count} more`,
      others: (count: string) => `And ${count} more, not shown.`,
      otherFields: (count: string) => `Other fields: ${count}`,
      hidden: "Only Guichet's own records of it change.",
      becomes: "becomes",
      nothing: "none",
      notCounted: "not counted",
      values: { true: "yes", false: "no", not_shipped: "not shipped", not_goods: "not goods" },
    },
  },
};

const fr: typeof en = {
  import: {
    lead: "Chargez produits, clients et commandes. Vous voyez d'abord ce qui changerait.",
    drop: "Déposez un fichier ici",
    formats:
      "Un export Shopify, WooCommerce, Magento, PrestaShop ou Square, votre propre CSV ou .xlsx, ou un fichier de boutique",
    oneAtATime: "Un fichier à la fois, les commandes en dernier.",
    tooLarge: (mb) => `Le fichier dépasse ${mb} Mo. Découpez-le, ou importez-le sur le serveur avec guichet import.`,
    sending: "Envoi du fichier…",
    checking: (count) => `Vérification : ${count} lignes`,
    reading: (count, total) => `${count} lignes sur ${total}`,
    preview: "Ceci est un aperçu. Rien ne change avant la publication.",
    noChange: "Ce fichier ne changerait rien.",
    publish: "Publier",
    published: "Publié. Les clients le voient dès maintenant.",
    another: "Autre fichier",
    export: "Exporter la boutique",
    exportLead: "Clients, produits, commandes et écritures, dans un fichier réimportable.",
    counts: { added: "Ajouts", updated: "Mises à jour", unchanged: "Inchangés" },
    kinds: {
      products: "Produits",
      customers: "Clients",
      orders: "Commandes",
      ledger: "Écritures",
      shop_file: "Fichier de boutique",
      shopify_orders: "Commandes Shopify",
      shopify_products: "Produits Shopify",
      shopify_customers: "Clients Shopify",
      woocommerce_products: "Produits WooCommerce",
      magento_products: "Produits Magento",
      prestashop_products: "Produits PrestaShop",
      square_items: "Articles Square",
    },
    questions: {
      decimal: "Quel est le séparateur décimal ?",
      date_order: "Dans les dates, qu'est-ce qui vient en premier ?",
      currency: "De quelle devise s'agit-il ?",
      map: "Une colonne manque ou est ambiguë : indiquez-la ci-dessous.",
      kind: "Que contient ce fichier ?",
    },
    ...controls.fr,
    messages: messagesIn("fr"),
    quoted: (text) => `«\u00a0${text}\u00a0»`,
    place: { sheet: "feuille", row: "ligne", column: "colonne", line: "vers la ligne" },
    counted: (count, examples) => `${count} en tout : ${examples}`,
    refused: "Le serveur n'a pas pu traiter ce fichier.",
    changed: {
      ask: "Le fichier a été modifié ou déplacé depuis que vous l'avez choisi. Rien n'a été publié. Choisissez-le de nouveau pour un aperçu à jour.",
      choose: "Le choisir de nouveau",
      previewed: "Le fichier avait changé depuis son aperçu : rien n'a été publié. Voici un nouvel aperçu.",
    },
    samples: {
      added: (kind) => `${kind} à ajouter`,
      updated: (kind) => `${kind} à mettre à jour`,
      showAll: (count) => `En voir ${count} de plus`,
      others: (count) => `Et ${count} de plus, hors de cet aperçu.`,
      otherFields: (count) => `Autres champs : ${count}`,
      hidden: "Seules des données internes à Guichet changent.",
      becomes: "devient",
      nothing: "rien",
      notCounted: "non suivi",
      values: { true: "oui", false: "non", not_shipped: "non expédié", not_goods: "pas une marchandise" },
    },
  },
};

export const importing = { en, fr };
