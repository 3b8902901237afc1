// Why an import stops.
import { advice, controls } from "./controls.ts";
import type { InAnotherLanguage, Sentences } from "./sentence.ts";

const en = {
  no_such_file: "The server has lost the file. Choose it again.",
  unreadable: (it) => `The server cannot read the file (${it.detail}).`,
  folder: "This is a folder. Choose the files in it, one at a time.",
  pipe: "This is not an ordinary file. Save its content to one.",
  file_too_large: (it) => `The file is over ${it.limit} MB. Split it.`,
  file_changed: "The file has changed since its preview, so nothing was published.",
  empty: "The file is empty.",
  old_excel: "This Excel file is old or has a password. Save it as .xlsx or CSV, without a password.",
  compressed: "The file is compressed. Unzip it first.",
  pdf: "This is a PDF. Export a CSV or .xlsx file instead.",
  markup: "This is a web page or XML. Export a CSV or .xlsx file instead.",
  binary: "The file is neither text nor an .xlsx workbook.",
  mixed_encodings: (it) => `The file mixes UTF-8 with another encoding, in ${it.value}. Save it again as UTF-8.`,
  not_a_workbook: "This is an archive, or a document other than .xlsx. Unzip it, or save it as .xlsx or CSV.",
  damaged_workbook: "The workbook is damaged. Save it again.",
  workbook_too_large: (it) => `Unzipped, the workbook is over ${it.limit} MB. Save it as CSV.`,
  sheet_too_large: "A sheet spans too many cells. Clear any that are far from the table, or save it as CSV.",
  no_header: (it) =>
    `No header of products, customers or orders was found.${it.value && ` The file starts with ${it.value}.`} A catalogue needs a SKU, a name, a price and a stock: name those columns ${advice.en.under}.`,
  rows_in_one_cell: (it) =>
    `Each row seems to be in one cell, as in ${it.value}. Import the file as it was before a spreadsheet saved it, or split that column.`,
  mapped_column_absent: (it) =>
    `You named the column ${it.header}, which is not among ${it.value}. Remove it ${advice.en.under}.`,
  export_lacks_column: (it) => `The export lacks its column ${it.header}. Export it again.`,
  no_column: (it) => `These ${it.kind} have no column for ${it.fields}. Name it ${advice.en.under}.`,
  no_column_or_other_kind: (it) =>
    `These ${it.kind} have no column for ${it.fields}. Name it ${advice.en.under}, or set “${controls.en.options.kind}” there.`,
  other_kind: (it) => `The table may hold ${it.kind}, but its column ${it.header} suggests something else.`,
  uncertain_kind: (it) => `The table may hold ${it.kind}, but none of its columns makes that certain.`,
  twin_columns: (it) => `Two columns are named ${it.header}. Rename or remove one.`,
  prices_before_tax: `These prices leave out the tax. Add a column “Price tax included”. If you charge no tax, keep this one and ${advice.en.nameAs("price")}.`,
  bad_csv: "This row is not valid CSV. Save the file again from a spreadsheet.",
  open_quote: "A quotation mark is never closed.",
  row_too_large: (it) => `The row is over ${it.limit} MB. Is a quotation mark left open?`,
  short_last_row: (it) => `The last row has fewer than the header's ${it.limit} columns. Is the file incomplete?`,
  rows_far_apart: "Too many records have their rows far apart. Sort the file by its id column.",
  empty_cell: (it) => `The value for ${it.field} is missing.`,
  split_amount: (it) =>
    `The row has a cell too many, so ${it.amount} may be one amount. Put quotation marks around it. If it is two values, choose “${controls.en.options.decimal.values.point}” for “${controls.en.options.decimal.label}”.`,
  refund_unstated: `The order was refunded, and no column says how much. Add one named “refunded”. If you have one, ${advice.en.nameAs("refunded")}.`,
  may_be_refunds: (it) =>
    `The column ${it.header} may hold refunds. If so, ${advice.en.nameAs("refunded")}. If it is the total after refunds, choose that field instead. Otherwise, rename the column.`,
  invalid_json: "This is not valid JSON.",
  json_too_deep: "The JSON’s lists and objects are nested too deeply.",
  json_cut_short: "The JSON stops short, so the file is incomplete.",
  record_too_large: (it) => `A record is over ${it.limit} MB.`,
  not_a_shop_file: "A shop file is a JSON object with “customers”, “products” or “orders”.",
  not_a_list: "This must be a list.",
  absent: "This value is missing.",
  entry_twice: (it) => `The entry ${it.id} is there twice.`,
  misspelt_key: (it) => `Write ${it.value} as “${it.name}”.`,
  needs_name: (it) =>
    `The product ${it.id} is new, so it needs a name.${it.headers && ` If that is in an unread column (${it.headers}), ${advice.en.nameAs("name")}.`}`,
  needs_price: (it) =>
    `The product ${it.id} is new, so it needs a price.${it.headers && ` If that is in an unread column (${it.headers}), ${advice.en.nameAs("price")}.`}`,
  needs_total: (it) =>
    `The order ${it.id} is new, so it needs a total or its lines.${it.headers && ` If the total is in an unread column (${it.headers}), ${advice.en.nameAs("total")}.`}`,
  lines_too_large: (it) => `The lines of the order ${it.id} add up to too large an amount.`,
  refunded_above_paid: (it) => `${it.amount} refunded is more than the ${it.other} that was paid.`,
  other_currency: (it) =>
    `Amounts in ${it.name} cannot join a shop in ${it.currency}. A shop has one currency, and only an order can have another.`,
  currency_unconfirmed: (it) =>
    `Amounts in ${it.name} cannot join a shop in ${it.currency}. If that is not the shop's currency, ${advice.en.set(controls.en.options.currency)}.`,
  currency_tied: (it) =>
    `Amounts in ${it.name} cannot join a shop in ${it.currency}, since Guichet has already booked or promised money in that currency.`,
  money_moved: (it) => `Money moved in ${it.currency} during the import, so that currency stays.`,
  amount_inexact: (it) =>
    `Among the shop's ${it.kind}, ${it.id} has an amount that ${it.currency}, with ${it.limit} decimals, cannot hold. Give it a new one in this file.`,
  order_inexact: (it) =>
    `The order ${it.id} goes from ${it.currency} to ${it.wanted}, which cannot hold all of its amounts. Give them all again.`,
  order_currency_tied: (it) =>
    `The order ${it.id} cannot change to ${it.wanted}, since Guichet has already booked money on it in ${it.currency}.`,
} satisfies Sentences;

const fr: InAnotherLanguage<typeof en> = {
  no_such_file: "Le serveur a perdu le fichier. Choisissez-le de nouveau.",
  unreadable: (it) => `Le serveur ne peut pas lire le fichier (${it.detail}).`,
  folder: "C'est un dossier. Choisissez ses fichiers un par un.",
  pipe: "Ce n'est pas un fichier ordinaire. Enregistrez son contenu dans un fichier.",
  file_too_large: (it) => `Le fichier dépasse ${it.limit} Mo. Découpez-le.`,
  file_changed: "Le fichier a changé depuis son aperçu : rien n'a été publié.",
  empty: "Le fichier est vide.",
  old_excel: "Ce fichier Excel est ancien ou protégé. Enregistrez-le en .xlsx ou en CSV, sans mot de passe.",
  compressed: "Le fichier est compressé. Décompressez-le d'abord.",
  pdf: "C'est un PDF. Exportez plutôt un fichier CSV ou .xlsx.",
  markup: "C'est une page web ou du XML. Exportez plutôt un fichier CSV ou .xlsx.",
  binary: "Le fichier n'est ni du texte ni un classeur .xlsx.",
  mixed_encodings: (it) => `Le fichier mêle l'UTF-8 à un autre encodage, dans ${it.value}. Réenregistrez-le en UTF-8.`,
  not_a_workbook:
    "C'est une archive, ou un document autre que .xlsx. Décompressez-le, ou enregistrez-le en .xlsx ou en CSV.",
  damaged_workbook: "Le classeur est endommagé. Réenregistrez-le.",
  workbook_too_large: (it) => `Décompressé, le classeur dépasse ${it.limit} Mo. Enregistrez-le en CSV.`,
  sheet_too_large:
    "Une feuille couvre trop de cellules. Videz celles qui sont loin du tableau, ou enregistrez-la en CSV.",
  no_header: (it) =>
    `Aucun en-tête de produits, de clients ou de commandes n'a été trouvé.${it.value && ` Le fichier commence par ${it.value}.`} Un catalogue demande une référence, un nom, un prix et un stock : indiquez ces colonnes ${advice.fr.under}.`,
  rows_in_one_cell: (it) =>
    `Chaque ligne semble tenir dans une seule cellule, comme ${it.value}. Importez le fichier tel qu'il était avant son passage par un tableur, ou scindez cette colonne.`,
  mapped_column_absent: (it) =>
    `Vous avez indiqué la colonne ${it.header}, absente de ${it.value}. Retirez-la ${advice.fr.under}.`,
  export_lacks_column: (it) => `Il manque à l'export sa colonne ${it.header}. Refaites l'export.`,
  no_column: (it) => `Ces ${it.kind} n'ont pas de colonne pour ${it.fields}. Indiquez-la ${advice.fr.under}.`,
  no_column_or_other_kind: (it) =>
    `Ces ${it.kind} n'ont pas de colonne pour ${it.fields}. Indiquez-la ${advice.fr.under}, ou renseignez-y « ${controls.fr.options.kind} ».`,
  other_kind: (it) =>
    `Le tableau contient peut-être des ${it.kind}, mais sa colonne ${it.header} fait penser à autre chose.`,
  uncertain_kind: (it) => `Le tableau contient peut-être des ${it.kind}, mais aucune colonne ne le confirme.`,
  twin_columns: (it) => `Deux colonnes s'appellent ${it.header}. Renommez-en une, ou supprimez-la.`,
  prices_before_tax: `Ces prix sont hors taxe. Ajoutez une colonne « Prix TTC ». Si vous ne facturez pas de taxe, gardez celle-ci et ${advice.fr.nameAs("price")}.`,
  bad_csv: "Cette ligne n'est pas du CSV valide. Réenregistrez le fichier depuis un tableur.",
  open_quote: "Un guillemet n'est jamais refermé.",
  row_too_large: (it) => `La ligne dépasse ${it.limit} Mo. Un guillemet est-il resté ouvert ?`,
  short_last_row: (it) =>
    `La dernière ligne a moins que les ${it.limit} colonnes de l'en-tête. Le fichier est-il incomplet ?`,
  rows_far_apart: "Trop de fiches ont leurs lignes dispersées. Triez le fichier sur sa colonne d'identifiants.",
  empty_cell: (it) => `Il manque une valeur pour ${it.field}.`,
  split_amount: (it) =>
    `La ligne a une cellule de trop : ${it.amount} est peut-être un seul montant. Mettez-le entre guillemets. S'il s'agit de deux valeurs, choisissez « ${controls.fr.options.decimal.values.point} » pour « ${controls.fr.options.decimal.label} ».`,
  refund_unstated: `La commande a été remboursée, et aucune colonne ne dit de combien. Ajoutez-en une nommée « refunded ». Si elle existe, ${advice.fr.nameAs("refunded")}.`,
  may_be_refunds: (it) =>
    `La colonne ${it.header} contient peut-être des remboursements. Si oui, ${advice.fr.nameAs("refunded")}. Si c'est le total après remboursements, choisissez plutôt ce champ. Sinon, renommez la colonne.`,
  invalid_json: "Ce n'est pas du JSON valide.",
  json_too_deep: "Les listes et les objets du JSON sont imbriqués trop profondément.",
  json_cut_short: "Le JSON s'interrompt : le fichier est incomplet.",
  record_too_large: (it) => `Une fiche dépasse ${it.limit} Mo.`,
  not_a_shop_file: "Un fichier de boutique est un objet JSON contenant « customers », « products » ou « orders ».",
  not_a_list: "Ce doit être une liste.",
  absent: "Cette valeur manque.",
  entry_twice: (it) => `L'écriture ${it.id} figure deux fois.`,
  misspelt_key: (it) => `Écrivez « ${it.name} » au lieu de ${it.value}.`,
  needs_name: (it) =>
    `Le produit ${it.id} est nouveau : il lui faut un nom.${it.headers && ` S'il est dans une colonne non lue (${it.headers}), ${advice.fr.nameAs("name")}.`}`,
  needs_price: (it) =>
    `Le produit ${it.id} est nouveau : il lui faut un prix.${it.headers && ` S'il est dans une colonne non lue (${it.headers}), ${advice.fr.nameAs("price")}.`}`,
  needs_total: (it) =>
    `La commande ${it.id} est nouvelle : il lui faut un total ou ses lignes.${it.headers && ` Si le total est dans une colonne non lue (${it.headers}), ${advice.fr.nameAs("total")}.`}`,
  lines_too_large: (it) => `Les lignes de la commande ${it.id} donnent un montant trop élevé.`,
  refunded_above_paid: (it) => `Le remboursement de ${it.amount} dépasse le paiement de ${it.other}.`,
  other_currency: (it) =>
    `Des montants en ${it.name} ne peuvent pas entrer dans une boutique en ${it.currency}. Une boutique n'a qu'une devise, et seule une commande peut en avoir une autre.`,
  currency_unconfirmed: (it) =>
    `Des montants en ${it.name} ne peuvent pas entrer dans une boutique en ${it.currency}. Si ce n'est pas sa devise, ${advice.fr.set(controls.fr.options.currency)}.`,
  currency_tied: (it) =>
    `Des montants en ${it.name} ne peuvent pas entrer dans une boutique en ${it.currency} : Guichet a déjà enregistré ou promis des sommes dans cette devise.`,
  money_moved: (it) =>
    `Des sommes en ${it.currency} ont été enregistrées pendant l'import : cette devise est conservée.`,
  amount_inexact: (it) =>
    `Parmi les ${it.kind} de la boutique, ${it.id} a un montant impossible en ${it.currency} (décimales : ${it.limit}). Donnez-lui-en un nouveau dans ce fichier.`,
  order_inexact: (it) =>
    `La commande ${it.id} passe de ${it.currency} à ${it.wanted}, où certains de ses montants sont impossibles. Redonnez-les tous.`,
  order_currency_tied: (it) =>
    `La commande ${it.id} ne peut pas passer en ${it.wanted} : Guichet y a déjà enregistré des sommes en ${it.currency}.`,
};

export const problems = { en, fr };
