// The customers and orders of the sample week. They are apart from Alice's and Bob's, which stay as new for whoever tries the demo.
import { DAY_MS, iso } from "../../../base/time.ts";
import { sum } from "../../../shop/money.ts";

export const CUSTOMERS = {
  camille: { name: "Camille Martin", language: "fr", city: "Lille", postal_code: "59000", country: "France" },
  hugo: { name: "Hugo Bernard", language: "fr", city: "Rennes", postal_code: "35000", country: "France" },
  ines: { name: "Inès Petit", language: "fr", city: "Dijon", postal_code: "21000", country: "France" },
  emma: { name: "Emma Clarke", language: "en", city: "Paris", postal_code: "75011", country: "France" },
  noah: { name: "Noah Evans", language: "en", city: "Bordeaux", postal_code: "33000", country: "France" },
  priya: { name: "Priya Shah", language: "en", city: "Nice", postal_code: "06000", country: "France" },
  lena: { name: "Lena Fischer", language: "de", city: "Köln", postal_code: "50667", country: "Germany" },
  mateo: { name: "Mateo Ruiz", language: "es", city: "Valencia", postal_code: "46001", country: "Spain" },
};
export type SampleCustomer = keyof typeof CUSTOMERS;

const coffee = (quantity: number) => ({ sku: "CAFE-1KG", name: "Café 1 kg", quantity, unit_price: "18.00" });
const chocolate = (quantity: number) => ({
  sku: "CHOCO-NOIR",
  name: "Chocolat noir 200 g",
  quantity,
  unit_price: "4.50",
});
const grinder = { sku: "MOULIN", name: "Moulin manuel", quantity: 1, unit_price: "45.00" };
const cups = { sku: "TASSE-BLEU-S", name: "Tasse en grès", quantity: 2, unit_price: "12.00" };

/** Id, customer, status, how many days ago it was placed, and its lines. */
const ORDERS = [
  ["2001", "camille", "delivered", 14, [coffee(1), chocolate(2)]],
  ["2002", "emma", "shipped", 8, [coffee(2)]],
  ["2003", "hugo", "processing", 7, [chocolate(4)]],
  ["2004", "noah", "delivered", 13, [grinder, coffee(1)]],
  ["2005", "lena", "delivered", 12, [coffee(8)]],
  ["2006", "ines", "delivered", 11, [cups]],
  ["2007", "priya", "delivered", 10, [coffee(1), cups]],
  ["2008", "mateo", "shipped", 6, [coffee(3)]],
  ["2009", "camille", "shipped", 4, [grinder]],
  ["2010", "emma", "delivered", 9, [grinder, coffee(5)]],
  ["2011", "noah", "processing", 1, [coffee(1), chocolate(1)]],
  ["2012", "hugo", "delivered", 8, [cups, coffee(1)]],
] as const;

export function addressOf(customer: SampleCustomer): string {
  return `${customer}@sample.example`;
}

function homeOf(customer: SampleCustomer) {
  const { city, postal_code, country } = CUSTOMERS[customer];
  return { line1: "1 Sample Street", postal_code, city, country };
}

export function sampleCustomers() {
  return (Object.keys(CUSTOMERS) as SampleCustomer[]).map((id) => {
    return { id, name: CUSTOMERS[id].name, email: addressOf(id), address: homeOf(id) };
  });
}

export function sampleOrders(now: number) {
  return ORDERS.map(([id, customer, status, age, lines]) => {
    const day = (after: number) => iso(now - (age - after) * DAY_MS);
    const paid = sum(lines.map((line) => line.quantity * Number(line.unit_price))).toFixed(2);
    return {
      id,
      customer_id: customer,
      status,
      paid,
      lines: [...lines],
      address: homeOf(customer),
      placed_at: day(0),
      ...(status !== "processing" && {
        shipped_at: day(1),
        parcels: [{ number: `6A000000${id}`, carrier: "Colissimo" }],
      }),
      ...(status === "delivered" && { delivered_at: day(4) }),
    };
  });
}
