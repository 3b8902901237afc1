// The scratch shop that commands run on until there is a database.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseConfig, type WholeConfig } from "../../app/features.ts";
import { DAY_MS, iso } from "../../base/time.ts";
import type { DeskStore } from "../../db/store.ts";
import { CONFIG_FILE } from "../../desk/config.ts";
import { readConfig } from "../settings.ts";

const demoFile = (name: string) => fileURLToPath(new URL(`../../../demo/${name}`, import.meta.url));

/** A guichet.yaml in the working folder takes the place of the demo's own, unless `isOwn` is set. */
export function demoConfig({ isOwn = !existsSync(CONFIG_FILE) } = {}): WholeConfig {
  const { written } = readConfig(isOwn ? demoFile(CONFIG_FILE) : CONFIG_FILE);
  return parseConfig({ name: "Grain & Fève", help: demoFile("help"), ...Object(written) });
}

export async function fillDemo(store: DeskStore): Promise<void> {
  const { importFiles, importRecords } = await import("../../import/index.ts");
  await importFiles(store, [demoFile("shop.json")]);
  await importRecords(store, "orders", recentOrders(Date.now()));
}

/** The products' pictures and pages are the storefront's, whose address is known only once it listens. */
export async function linkDemoProducts(store: DeskStore, origin: string): Promise<void> {
  const { importRecords } = await import("../../import/index.ts");
  for await (const page of store.data.catalogue()) {
    const links = page.map(({ sku }) => ({ sku, image: `${origin}/demo/pictures/${sku}`, url: `${origin}/#${sku}` }));
    await importRecords(store, "products", links);
  }
}

/** A file's dates would age, so the orders get theirs at each start. Bob's new ones show what can go wrong. */
function recentOrders(now: number) {
  const ago = (days: number) => iso(now - days * DAY_MS);
  const delivered = (days: number) => ({
    placed_at: ago(days + 4),
    shipped_at: ago(days + 3),
    delivered_at: ago(days),
  });
  const address = { line1: "4 quai du Port", postal_code: "44000", city: "Nantes", country: "France" };
  const bobs = { customer_id: "C002", payment_method: "paypal", address };
  const coffee = { sku: "CAFE-1KG", name: "Café 1 kg", quantity: 1, unit_price: "18.00" };
  const chocolate = { sku: "CHOCO-NOIR", name: "Chocolat noir 200 g", quantity: 2, unit_price: "4.50" };
  const grinder = { sku: "MOULIN", name: "Moulin manuel", quantity: 1, unit_price: "45.00" };
  return [
    { id: "0100", ...delivered(9) },
    { id: "0101", ...delivered(24) },
    { id: "0102", ...delivered(18) },
    { id: "0103", placed_at: ago(8), shipped_at: ago(6) },
    { id: "0104", placed_at: ago(1) },
    { id: "0105", placed_at: ago(0) },
    { id: "0106", ...delivered(2) },
    { ...bobs, id: "0107", status: "shipped", paid: "18.00", placed_at: ago(20), shipped_at: ago(19), lines: [coffee] },
    {
      ...bobs,
      id: "0108",
      status: "partly_shipped",
      paid: "27.00",
      placed_at: ago(3),
      shipped_at: ago(2),
      lines: [coffee, { ...chocolate, shipped: 0 }],
    },
    { ...bobs, id: "0109", status: "delivered", paid: "45.00", ...delivered(240), lines: [grinder] },
  ];
}
