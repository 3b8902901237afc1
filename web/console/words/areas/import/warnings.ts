// What an import warns of.
import { advice, controls } from "./controls.ts";
import type { InAnotherLanguage, Sentences } from "./sentence.ts";

const en = {
  more: (it) => `Other warnings like these: ${it.count}.`,
  guessed_encoding: (it) =>
    `The file was read as ${it.name}. If names look wrong, ${advice.en.set(controls.en.options.encoding)}.`,
  sheet_skipped: "This sheet is skipped, since its header does not tell what it holds.",
  no_rows: "The table has a header and no rows.",
  columns_not_read: (it) => `Not read: ${it.headers}. To have a column read, name it ${advice.en.under}.`,
  no_payment_column: `New orders that say nothing of payment are unpaid, so they cannot be refunded. Add a column “paid”, or turn on “${controls.en.options.assume_paid}” ${advice.en.under}.`,
  no_line_prices: "Without a column for the unit price or the line's total, the orders' items are not read.",
  no_status_column: "Without a column for the status, new orders are pending.",
  no_buyer_column: "Without a column for the e-mail or the customer's id, new orders belong to no customer.",
  no_shopify_stock:
    "Shopify left out the quantities, as it does when there are several locations. Import them as a table of SKUs and stocks.",
  no_woocommerce_stock: `WooCommerce's export has no stock column, so the stock of new products is not counted. If it has one under another name, ${advice.en.nameAs("stock")}.`,
  row_skipped: (it) => `${it.value} is skipped, since it is no record.`,
  customer_skipped: "This customer is skipped, since they have neither an e-mail nor an id.",
  key_ignored: (it) => `${it.value} is ignored.`,
  field_ignored: (it) => `The field ${it.value} of ${it.kind} is ignored.`,
  currency_changes: (it) =>
    `The currency changes from ${it.currency} to ${it.wanted}. The amounts already imported keep their figures, and are not converted.`,
  currency_assumed: (it) =>
    `Nothing names the currency, so it is assumed to be ${it.currency}. To correct it before any money moves, ${advice.en.set(controls.en.options.currency)}.`,
  orders_in_other_currency: (it) =>
    `All of these orders are in ${it.name}. They stay in it, and the shop stays in ${it.currency}.`,
  sku_taken: (it) => `The SKU ${it.id} is taken, so this variant is ${it.other}.`,
  stock_shared: (it) => `${it.id} shares its parent's stock, which is not counted here.`,
  customer_twice: (it) => `${it.other} is a customer's id too. Import their orders again to give them to ${it.id}.`,
  email_shared: (it) => `${it.count} customers have the e-mail ${it.id}, so it matches none of them.`,
  order_left_out: (it) => `${it.other} is left out, since another order is ${it.id}.`,
  order_changed_hands: (it) => `The order ${it.id} goes to ${it.name}, and Guichet acted on it for ${it.other}.`,
  order_of_erased: (it) => `The order ${it.id} goes to ${it.name}. That may bring back a customer who was erased.`,
  refund_kept: (it) => `The order ${it.id} has ${it.amount} less refunded than before. The higher amount stays.`,
  refund_to_check: (it) =>
    `${it.amount} refunded on the order ${it.id} may be a refund made here. Both count until staff check.`,
  over_refunded: (it) =>
    `With those made here, the refunds of the order ${it.id} pass what was paid by ${it.amount}. Its payouts are stopped.`,
  entry_unsettled: (it) => `The entry ${it.id} is not settled. This server will go on with it.`,
  rounded: "Amounts with hidden decimals are rounded as shown.",
  parent: "Rows that only group variants are not for sale.",
  bundle: "Bundles are not for sale, since their price depends on the choices.",
  name_kept: (it) => `Some customers keep their name, since it is not clear which part of it is ${it.field}.`,
  no_price: "Products with no price are not for sale.",
  unread_price: (it) => `Some products have a value under ${it.header}, which is not read and may change the price.`,
  store_view_price: "Some products have another price in a store view. The default one is read.",
  sale_above_price: "Some products are sold at an offer price that is above their price.",
  unread_status: "Some products have a status that does not say whether they are on sale, so it is not read.",
  taken_off_sale: "Products that the export lists under another SKU are taken off sale under the old one.",
  left_on_sale:
    "Some products stay on sale, although the export lists only others of the same name or family. To withdraw them, import a table with the columns “sku” and “available”.",
  product_link_is_path: (it) =>
    `For some products, ${it.field} is only a path, so it is not read. To complete it, ${advice.en.set(controls.en.options.site)}.`,
  product_link_unusable: (it) => `For some products, ${it.field} is not a usable web address, so it is not read.`,
  order_link_is_path: (it) =>
    `For some orders, ${it.field} is only a path, so it is not read. To complete it, ${advice.en.set(controls.en.options.site)}.`,
  order_link_unusable: (it) => `For some orders, ${it.field} is not a usable web address, so it is not read.`,
  order_currency_changes: (it) =>
    `Some orders are now in ${it.wanted}, and no longer in ${it.currency}. No amount is converted.`,
  no_email: "New orders with no e-mail belong to no customer.",
  no_buyer: "New orders with no e-mail or customer's id belong to no customer.",
  part_shipment_unstated: "Some orders are partly shipped, and no line says how many units have left.",
  line_not_shipped: "Some fulfilled orders have a line that did not ship, which cannot be returned.",
  part_payment_unstated: "Some orders are partly paid, with no amount. Nothing new counts as paid.",
  no_financial_status: "Orders with no financial status are taken as unpaid.",
  no_balance: "Orders that are partly paid, with no balance to say how much, are taken as unpaid.",
  balance_outstanding: "Some orders are marked paid, with a balance outstanding. That part is taken as unpaid.",
  part_refund_unstated:
    "Some orders are marked partly refunded, with no amount. Check in Shopify before refunding more.",
  unread_refund: (it) => `Some orders have a value under ${it.header}, which is not read and may be a refund.`,
  total_repeated: `A total that is the same on several rows is read as the order's. If that column is each line's total, ${advice.en.nameAs("line_total")}.`,
  line_total_differs: "Some orders have a line whose total is not its quantity times its price. The total is read.",
  no_total: "Some orders have a discount or a tax but no total. Their lines are taken to include it.",
  total_without_shipping: `The total of some orders leaves out the shipping. If that column is each line's total, ${advice.en.nameAs("line_total")}.`,
  total_below_lines:
    "The total of some orders is less than their lines and shipping, with no discount to explain it. The lines share the gap.",
  total_above_lines:
    "The total of some orders is more than their lines and shipping, with no tax to explain it. A return does not give that back.",
  subtotal_gap:
    "In some orders, the lines and the discount do not make the subtotal. The lines share it, and none costs more than its price.",
  total_gap:
    "In some orders, the subtotal, shipping, tax and duties do not make the total. A return does not give back the difference.",
  tax_rates_gap:
    "Some orders have several tax rates, and the export does not say which line has which. The lines share the tax.",
} satisfies Sentences;

const fr: InAnotherLanguage<typeof en> = {
  more: (it) => `Autres avertissements de ce genre : ${it.count}.`,
  guessed_encoding: (it) =>
    `Le fichier a été lu en ${it.name}. Si des noms sont déformés, ${advice.fr.set(controls.fr.options.encoding)}.`,
  sheet_skipped: "Cette feuille est ignorée : son en-tête ne dit pas ce qu'elle contient.",
  no_rows: "Le tableau a un en-tête, mais aucune ligne.",
  columns_not_read: (it) =>
    `Colonnes non lues : ${it.headers}. Pour en faire lire une, indiquez-la ${advice.fr.under}.`,
  no_payment_column: `Sans indication de paiement, les nouvelles commandes sont impayées, donc non remboursables. Ajoutez une colonne « payé », ou activez « ${controls.fr.options.assume_paid} » ${advice.fr.under}.`,
  no_line_prices:
    "Sans colonne pour le prix unitaire ou le total de la ligne, les articles des commandes ne sont pas lus.",
  no_status_column: "Sans colonne de statut, les nouvelles commandes sont en attente.",
  no_buyer_column:
    "Sans colonne pour l'e-mail ou l'identifiant du client, les nouvelles commandes n'appartiennent à personne.",
  no_shopify_stock:
    "Shopify a omis les quantités, comme toujours avec plusieurs emplacements. Importez-les dans un tableau de références et de stocks.",
  no_woocommerce_stock: `L'export WooCommerce n'a pas de colonne de stock : celui des nouveaux produits n'est pas suivi. Si elle porte un autre nom, ${advice.fr.nameAs("stock")}.`,
  row_skipped: (it) => `${it.value} est ignoré : ce n'est pas une fiche.`,
  customer_skipped: "Ce client est ignoré : il n'a ni e-mail ni identifiant.",
  key_ignored: (it) => `${it.value} est ignoré.`,
  field_ignored: (it) => `Le champ ${it.value} des ${it.kind} est ignoré.`,
  currency_changes: (it) =>
    `La devise passe de ${it.currency} à ${it.wanted}. Les montants déjà importés gardent leurs chiffres, sans conversion.`,
  currency_assumed: (it) =>
    `Rien n'indique la devise : ${it.currency} est supposé. Pour la corriger avant tout mouvement d'argent, ${advice.fr.set(controls.fr.options.currency)}.`,
  orders_in_other_currency: (it) =>
    `Toutes ces commandes sont en ${it.name}. Elles le restent, et la boutique reste en ${it.currency}.`,
  sku_taken: (it) => `La référence ${it.id} est déjà prise : cette variante devient ${it.other}.`,
  stock_shared: (it) => `${it.id} partage le stock de son parent, qui n'est pas suivi ici.`,
  customer_twice: (it) =>
    `${it.other} est aussi l'identifiant d'un client. Réimportez ses commandes pour les attribuer à ${it.id}.`,
  email_shared: (it) => `${it.count} clients ont l'e-mail ${it.id} : il n'en désigne aucun.`,
  order_left_out: (it) => `${it.other} est écartée : une autre commande porte le numéro ${it.id}.`,
  order_changed_hands: (it) =>
    `La commande ${it.id} passe à ${it.name}, alors que Guichet l'a traitée pour ${it.other}.`,
  order_of_erased: (it) => `La commande ${it.id} passe à ${it.name}. Cela peut faire revenir un client effacé.`,
  refund_kept: (it) =>
    `La commande ${it.id} a ${it.amount} de remboursement en moins. Le montant le plus élevé est conservé.`,
  refund_to_check: (it) =>
    `Le remboursement de ${it.amount} sur la commande ${it.id} a peut-être été fait ici. Les deux comptent jusqu'à vérification.`,
  over_refunded: (it) =>
    `Avec ceux faits ici, les remboursements de la commande ${it.id} dépassent le paiement de ${it.amount}. Ses versements sont arrêtés.`,
  entry_unsettled: (it) => `L'écriture ${it.id} n'est pas soldée. Ce serveur en reprendra le suivi.`,
  rounded: "Les montants aux décimales masquées sont arrondis tels qu'affichés.",
  parent: "Les lignes qui ne font que regrouper des variantes ne sont pas mises en vente.",
  bundle: "Les lots ne sont pas mis en vente : leur prix dépend des choix.",
  name_kept: (it) => `Certains clients gardent leur nom, faute de savoir quelle partie correspond à ${it.field}.`,
  no_price: "Les produits sans prix ne sont pas mis en vente.",
  unread_price: (it) =>
    `Certains produits ont une valeur sous ${it.header}, qui n'est pas lue et pourrait changer le prix.`,
  store_view_price: "Certains produits ont un autre prix dans une vue de magasin. Le prix par défaut est retenu.",
  sale_above_price: "Certains produits sont vendus à un prix promotionnel supérieur à leur prix.",
  unread_status: "Certains produits ont un statut qui ne dit pas s'ils sont en vente : il n'est pas lu.",
  taken_off_sale: "Les produits que l'export donne sous une autre référence sont retirés de la vente sous l'ancienne.",
  left_on_sale:
    "Certains produits restent en vente, bien que l'export n'en donne que d'autres du même nom ou de la même famille. Pour les retirer, importez un tableau aux colonnes « sku » et « available ».",
  product_link_is_path: (it) =>
    `Pour certains produits, ${it.field} n'est qu'un chemin et n'est pas lu. Pour le compléter, ${advice.fr.set(controls.fr.options.site)}.`,
  product_link_unusable: (it) =>
    `Pour certains produits, ${it.field} n'est pas une adresse web utilisable et n'est pas lu.`,
  order_link_is_path: (it) =>
    `Pour certaines commandes, ${it.field} n'est qu'un chemin et n'est pas lu. Pour le compléter, ${advice.fr.set(controls.fr.options.site)}.`,
  order_link_unusable: (it) =>
    `Pour certaines commandes, ${it.field} n'est pas une adresse web utilisable et n'est pas lu.`,
  order_currency_changes: (it) =>
    `Certaines commandes passent de ${it.currency} à ${it.wanted}. Aucun montant n'est converti.`,
  no_email: "Les nouvelles commandes sans e-mail n'appartiennent à aucun client.",
  no_buyer: "Les nouvelles commandes sans e-mail ni identifiant n'appartiennent à aucun client.",
  part_shipment_unstated:
    "Certaines commandes sont expédiées en partie, sans qu'aucune ligne dise combien d'unités sont parties.",
  line_not_shipped: "Certaines commandes traitées ont une ligne non expédiée, qui ne pourra pas être retournée.",
  part_payment_unstated:
    "Certaines commandes sont payées en partie, sans montant. Rien de plus n'est compté comme payé.",
  no_financial_status: "Les commandes sans statut de paiement sont considérées comme impayées.",
  no_balance: "Les commandes payées en partie, sans solde pour dire combien, sont considérées comme impayées.",
  balance_outstanding:
    "Certaines commandes sont marquées payées, avec un solde dû. Cette part est considérée comme impayée.",
  part_refund_unstated:
    "Certaines commandes sont marquées remboursées en partie, sans montant. Vérifiez dans Shopify avant de rembourser davantage.",
  unread_refund: (it) =>
    `Certaines commandes ont une valeur sous ${it.header}, qui n'est pas lue et pourrait être un remboursement.`,
  total_repeated: `Un total répété sur plusieurs lignes est lu comme celui de la commande. Si cette colonne est le total de chaque ligne, ${advice.fr.nameAs("line_total")}.`,
  line_total_differs:
    "Certaines commandes ont une ligne dont le total diffère du prix multiplié par la quantité. Le total est retenu.",
  no_total: "Certaines commandes ont une remise ou une taxe, mais pas de total. Leurs lignes sont supposées l'inclure.",
  total_without_shipping: `Le total de certaines commandes omet les frais de port. Si cette colonne est le total de chaque ligne, ${advice.fr.nameAs("line_total")}.`,
  total_below_lines:
    "Le total de certaines commandes est inférieur aux lignes et au port, sans remise qui l'explique. L'écart est réparti entre les lignes.",
  total_above_lines:
    "Le total de certaines commandes dépasse les lignes et le port, sans taxe qui l'explique. Un retour ne rembourse pas cet écart.",
  subtotal_gap:
    "Dans certaines commandes, les lignes et la remise ne donnent pas le sous-total. Il est réparti entre les lignes, sans qu'aucune dépasse son prix.",
  total_gap:
    "Dans certaines commandes, le sous-total, le port, la taxe et les droits ne donnent pas le total. Un retour ne rembourse pas la différence.",
  tax_rates_gap:
    "Certaines commandes ont plusieurs taux de taxe, et l'export ne dit pas celui de chaque ligne. La taxe est répartie entre les lignes.",
};

export const warnings = { en, fr };
