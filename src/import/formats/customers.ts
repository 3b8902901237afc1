// Anyone's own list of customers, and Shopify's.
import { fullName } from "../names.ts";
import type { CustomerPatch, NamePart } from "../source.ts";
import { defineFormat, type Format, headers } from "../table/format.ts";
import type { Row } from "../table/row.ts";
import { ADDRESS_COLUMNS, readAddress } from "./address.ts";
import { single } from "./single.ts";

export const PERSON_COLUMNS = {
  customer_id: headers(
    "customer id, customer number, customer no, customer code, client id, id client, n° client, n° de client",
    "numéro client, numéro de client, code client, référence client, réf client, user id",
  ),
  email: headers(
    "email, email address, customer email, mail, courriel, adresse email, adresse mail, email client, mél",
  ),
  first_name: headers("first name, given name, prénom"),
  last_name: headers("last name, surname, family name, nom de famille"),
};

const COLUMNS = {
  ...PERSON_COLUMNS,
  name: headers("name, full name, customer name, nom complet, nom du client, nom client, nom, customer, client"),
  plan: headers("plan, subscription, tier, formule, abonnement, offre, forfait"),
  ...ADDRESS_COLUMNS,
};
type Field = keyof typeof COLUMNS;

const keyOf = (row: Row<Field>) => {
  const key = row.id("customer_id") ?? row.email("email")?.toLowerCase();
  return key ?? row.missing(row.has("customer_id") ? "customer_id" : "email");
};

const own: Format<Field> = {
  kind: "customers",
  holds: "customers",
  specificity: 0,
  columns: COLUMNS,
  needs: [
    ["customer_id"],
    ["name", "first_name", "last_name", "plan", "address", "address2", "city", "postal_code", "country"],
  ],
  unlike: headers(
    "total, total ttc, amount, montant, montant ttc, price, prix, sku, quantity, qty, quantité, stock, order, order id",
    "order number, order date, n° commande, n° de commande, tracking, tracking number, invoice, facture",
  ),
  key: keyOf,
  reader: () => ({ read: (rows) => [{ kind: "customers", ...single(rows, keyOf, readCustomer) }] }),
};

export const customersById = defineFormat(own);

/** Beside e-mails, a column that is only called "id" is the customer's. */
export const customersByEmail = defineFormat({
  ...own,
  columns: {
    ...COLUMNS,
    customer_id: [...COLUMNS.customer_id, ...headers("id, identifiant, code, référence, numéro")],
  },
  needs: [["email"]],
});

export const shopifyCustomers = defineFormat({
  kind: "shopify_customers",
  holds: "customers",
  specificity: 2,
  columns: {
    customer_id: ["Customer ID"],
    email: ["Email"],
    first_name: ["First Name"],
    last_name: ["Last Name"],
    name: [],
    plan: [],
    marketing: ["Accepts Email Marketing", "Accepts Marketing"],
    address: ["Default Address Address1", "Address1"],
    address2: ["Default Address Address2", "Address2"],
    city: ["Default Address City", "City"],
    region: ["Default Address Province Code", "Province Code"],
    postal_code: ["Default Address Zip", "Zip"],
    country: ["Default Address Country Code", "Country Code"],
  },
  needs: [["email"], ["first_name"], ["marketing"]],
  key: (row) => row.email("email")?.toLowerCase() ?? row.id("customer_id") ?? `row ${row.number}`,
  reader: ({ warnings }) => ({
    read(rows) {
      const { where, patch } = single<Field, CustomerPatch>(rows, keyOf, readCustomer);
      // Shopify's orders name a customer by e-mail alone. Doing the same here gives one id whichever file comes first.
      if (patch.email) return [{ kind: "customers", where, patch: { ...patch, id: undefined } }];
      if (patch.id) return [{ kind: "customers", where, patch }];
      warnings.add({ code: "customer_skipped" }, where);
      return [];
    },
  }),
});

function readCustomer(row: Row<Field>): CustomerPatch {
  const half = readHalfName(row);
  return {
    id: row.id("customer_id") ?? undefined,
    name: half ? undefined : fullName(row.text("first_name"), row.text("last_name"), row.text("name")),
    email: row.email("email"),
    plan: row.text("plan"),
    parts: { name: half, address: readAddress(row) },
  };
}

/** For a table that has a column for only one of the two names. */
function readHalfName(row: Row<Field>): NamePart | undefined {
  if (row.has("name") || row.has("first_name") === row.has("last_name")) return undefined;
  const which = row.has("first_name") ? "first" : "last";
  const text = row.text(`${which}_name`);
  return text ? { which, text } : undefined;
}
