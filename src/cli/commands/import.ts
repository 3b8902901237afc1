import { existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { openStore } from "../../app/store.ts";
import { type ImportOptions, type ImportProgress, type ImportReport, importFiles } from "../../import/index.ts";
import { GuichetError } from "../../runtime/index.ts";
import { columns, print, printJson, remark } from "../output.ts";
import { progressLine } from "../progress.ts";
import { readConfig } from "../settings.ts";
import { DEFAULT_DATABASE, databaseLocation, withStore } from "../setup.ts";

type Flags = Omit<ImportOptions, "map" | "decimal"> & { map?: string[]; decimal?: "point" | "comma"; json?: boolean };

const DECIMAL_MARKS = { point: ".", comma: "," } as const;

const KIND_NAMES: Record<ImportReport["files"][number]["kind"], string> = {
  shop_file: "a shop file",
  shopify_orders: "Shopify's orders",
  shopify_products: "Shopify's products",
  shopify_customers: "Shopify's customers",
  woocommerce_products: "WooCommerce's products",
  magento_products: "Magento's products",
  prestashop_products: "PrestaShop's products",
  square_items: "Square's items",
  customers: "a table of customers",
  products: "a table of products",
  orders: "a table of orders",
};

export async function run(files: string[], { map = [], decimal, json, ...flags }: Flags): Promise<void> {
  const progress = progressLine(describeProgress);
  const options: ImportOptions = {
    ...flags,
    site: flags.site ?? readConfig().origins[0],
    map: Object.fromEntries(map.map(parseMapping)),
    decimal: decimal && DECIMAL_MARKS[decimal],
    onProgress: progress.show,
  };
  if (process.stdin.isTTY && process.stdout.isTTY && !json && !flags.dryRun) {
    options.askCurrency = async (guess) => {
      progress.clear();
      return (await import("../init/answers.ts")).askCurrency(guess);
    };
  }
  const importing = databaseLocation()
    ? withStore((store) => importFiles(store, files, options))
    : firstImport(files, options);
  const report = await importing.finally(progress.clear);
  if (json) {
    const { dryRun, currencyAssumed, replacedCurrency, warningFacts: _, ...rest } = report;
    return printJson({
      dry_run: dryRun,
      currency_assumed: currencyAssumed,
      replaced_currency: replacedCurrency,
      ...rest,
    });
  }
  print(...summary(report));
  for (const warning of report.warnings) remark(`warning: ${warning}`);
}

function parseMapping(pair: string): [field: string, header: string] {
  const [, field, header] = /^([^=]+)=(.+)$/s.exec(pair) ?? [];
  if (field && header) return [field.trim().toLowerCase(), header];
  throw new GuichetError("bad_input", `--map takes FIELD=HEADER, such as price="Tarif public", not "${pair}"`);
}

/** An empty `guichet.db` would put an end to the demo shop, so it is built aside and moved into place once whole. */
async function firstImport(files: string[], options: ImportOptions): Promise<ImportReport> {
  const folder = mkdtempSync(".guichet-import-");
  const discard = () => rmSync(folder, { recursive: true, force: true });
  const stop = (signal: NodeJS.Signals) => {
    discard();
    process.kill(process.pid, signal);
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  try {
    const aside = join(folder, DEFAULT_DATABASE);
    const store = await openStore(aside);
    const report = await importFiles(store, files, options).finally(() => store.close());
    if (options.dryRun) return report;
    // Another command has made one meanwhile.
    if (existsSync(DEFAULT_DATABASE)) return await withStore((made) => importFiles(made, files, options));
    renameSync(aside, DEFAULT_DATABASE);
    return report;
  } finally {
    discard();
  }
}

function summary(report: ImportReport): string[] {
  const counts = (["customers", "products", "orders", "ledger"] as const).flatMap((kind) => {
    const { added, updated, unchanged } = report[kind];
    if (added + updated + unchanged === 0) return [];
    return [[`  ${kind}`, `${added} added`, `${updated} updated`, `${unchanged} unchanged`]];
  });
  const currency = report.currency
    ? ` Amounts are ${report.currencyAssumed ? "assumed to be " : ""}in ${report.currency}.`
    : "";
  return [
    ...report.files.map(({ name, kind }) => `${name}: ${KIND_NAMES[kind]}`),
    ...columns(counts),
    `${report.dryRun ? "This was a dry run: nothing was changed." : "Imported."}${currency}`,
  ];
}

function describeProgress({ file, step, records, total }: ImportProgress): string {
  return `${step} ${records}${total ? ` of ${total}` : ""} records in ${file}`;
}
