import type { LedgerEntry } from "../../shop/entry.ts";
import type { Currency } from "../../shop/money.ts";
import { badInput, badValue, type Place, quote } from "../messages/index.ts";
import type { RecordKind } from "../mirror.ts";
import { Repeats } from "../repeats.ts";
import type { Change, CurrencyMention, OwnCurrencies, Reading, Source } from "../source.ts";
import { Included } from "../staging/included.ts";
import { fold, type Text, tidy } from "../text.ts";
import { entrySchema } from "./ledger.ts";
import { partsOf } from "./parts.ts";
import { customerSchema, orderSchema, productSchema } from "./read.ts";
import { currencyCode, decode } from "./values.ts";

const isKind = (key: string): key is RecordKind => ["customers", "products", "orders"].includes(key);

/** Reads the file through once, since its currency and its ledger bear on every record and may come last. */
export async function shopFileSource(text: Text, chatSales: LedgerEntry[], reading: Reading): Promise<Source> {
  const { name } = text;
  const notAShopFile = badInput({ file: name }, { code: "not_a_shop_file" });
  if (text.head.trimStart().startsWith("[")) throw notAShopFile;

  const sales = new Map(chatSales.map((sale) => [sale.orderId, sale]));
  const knownSales = new Set<LedgerEntry>();
  const currencies: CurrencyMention[] = [];
  const ledger: unknown[] = [];
  const repeats = new Repeats();
  let isCurrencyAssumed = false;
  let hasLists = false;
  let records = 0;
  for await (const parts of partsOf(text)) {
    for (const { key, index, value } of parts) {
      if (isKind(key) && index !== undefined) {
        records++;
        repeats.note(`${key} ${idOf(key, value)}`);
        const sale = key === "orders" && sales.get(idOf(key, value));
        if (sale) knownSales.add(sale);
      } else if (key === "ledger" && index !== undefined) ledger.push(value);
      else if (isKind(key) || key === "ledger") {
        if (value !== null && !Array.isArray(value)) throw badInput({ file: name, path: key }, { code: "not_a_list" });
        hasLists = true;
      } else if (key === "currency") {
        if (value !== null) currencies.push({ mark: String(value).trim(), where: { file: name, path: key } });
      } else if (key === "currency_assumed") isCurrencyAssumed = value === true;
      else if (key !== "tickets") reading.warnings.add({ code: "key_ignored", value: quote(key) }, { file: name });
    }
    reading.options.onProgress?.({ file: name, step: "checking", records });
  }
  if (!hasLists) throw notAShopFile;

  const { suspects } = repeats;
  async function* changes(currency: Currency, ownCurrencies: OwnCurrencies, included: Included) {
    const read = recordReader(currency, reading, (key) => suspects.has(key));
    for await (const parts of partsOf(text)) {
      const orders = parts.filter(({ key, index }) => key === "orders" && index !== undefined);
      const known = await ownCurrencies(orders.map(({ value }) => idOf("orders", value)));
      for (const { key, index, value } of parts) {
        if (isKind(key) && index !== undefined)
          yield included.withoutEdits(read(key, value, { file: name, path: `${key}[${index}]` }, known));
      }
    }
  }
  return {
    name,
    kind: "shop_file",
    records,
    currencies: currencies.map((mention) => ({ ...mention, isAssumed: isCurrencyAssumed })),
    read(currency, ownCurrencies) {
      const entries = readLedger(ledger, currency, name);
      const included = new Included({ ledger: entries });
      return { changes: changes(currency, ownCurrencies, included), ledger: entries, knownSales: [...knownSales] };
    },
  };
}

export function recordsSource(kind: RecordKind, records: readonly unknown[], reading: Reading): Source {
  if (!Array.isArray(records)) throw badInput({ path: kind }, { code: "not_a_list" });
  async function* changes(currency: Currency, ownCurrencies: OwnCurrencies) {
    const read = recordReader(currency, reading, () => true);
    const known = await ownCurrencies(kind === "orders" ? records.map((record) => idOf(kind, record)) : []);
    for (const [index, record] of records.entries()) yield read(kind, record, { path: `${kind}[${index}]` }, known);
  }
  return {
    name: kind,
    kind,
    records: records.length,
    currencies: [],
    read: (currency, ownCurrencies) => ({ changes: changes(currency, ownCurrencies) }),
  };
}

function readLedger(items: unknown[], currency: Currency, name: string): LedgerEntry[] {
  const entryIn = perCurrency((own) => entrySchema(own, currency));
  const ids = new Set<string>();
  return items.map((item, index) => {
    const where = { file: name, path: `ledger[${index}]` };
    const entry = decode(entryIn(namedCurrency(item, currency, where) ?? currency), item, where);
    if (ids.has(entry.id)) throw badInput(where, { code: "entry_twice", id: entry.id });
    ids.add(entry.id);
    return entry;
  });
}

function recordReader(currency: Currency, { warnings }: Reading, mayRepeat: (key: string) => boolean) {
  const orderIn = perCurrency(orderSchema);
  const schemas = { customers: customerSchema(currency), products: productSchema(currency), orders: orderIn(currency) };
  const seen = new Set<string>();
  return (kind: RecordKind, record: unknown, where: Place, known: Map<string, Currency>): Change => {
    const ofOrder = () => namedCurrency(record, currency, where) ?? known.get(idOf(kind, record)) ?? currency;
    const change: Change =
      kind === "customers"
        ? { kind, where, patch: decode(schemas.customers, record, where) }
        : kind === "products"
          ? { kind, where, patch: decode(schemas.products, record, where) }
          : { kind, where, patch: decode(orderIn(ofOrder()), record, where) };

    const key = `${kind} ${idOf(kind, record)}`;
    if (seen.has(key)) throw badValue(where, idOf(kind, record), { code: "twice" });
    if (mayRepeat(key)) seen.add(key);

    const { shape } = schemas[kind].in;
    for (const field of Object.keys(Object(record))) {
      if (Object.hasOwn(shape, field)) continue;
      // Ignoring a misspelt `refunded` would make money refundable twice.
      const meant = Object.keys(shape).find((known) => fold(known) === fold(field));
      if (meant) throw badInput(where, { code: "misspelt_key", value: quote(field), name: meant });
      warnings.add({ code: "field_ignored", value: quote(field), kind });
    }
    return change;
  };
}

/** An order's or an entry's `currency`, which is read first since it tells how to read the amounts. Null is the shop's. */
function namedCurrency(record: unknown, shopCurrency: Currency, where: Place): Currency | undefined {
  const named: unknown = Reflect.get(Object(record), "currency");
  if (named === undefined) return undefined;
  return named === null ? shopCurrency : decode(currencyCode, named, { ...where, path: `${where.path}.currency` });
}

/** A schema is slow to build, and a file has few currencies. */
function perCurrency<Schema>(build: (currency: Currency) => Schema): (currency: Currency) => Schema {
  const built = new Map<Currency, Schema>();
  return (currency) => {
    const schema = built.get(currency) ?? build(currency);
    built.set(currency, schema);
    return schema;
  };
}

function idOf(kind: RecordKind, record: unknown): string {
  return tidy(String(Reflect.get(Object(record), kind === "products" ? "sku" : "id")));
}
