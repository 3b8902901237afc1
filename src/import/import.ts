import { settleCurrency, warnOfCurrency } from "./currency.ts";
import { inEnglish } from "./messages/english.ts";
import { badInput, Warnings } from "./messages/index.ts";
import type { EntriesOf, Mirror, RecordKind } from "./mirror.ts";
import { openFile } from "./open.ts";
import type { ImportFile, ImportOptions } from "./options.ts";
import type { ImportReport } from "./report.ts";
import { recordsSource } from "./shop-file/source.ts";
import type { Change, LiveRecords, Reading, Source } from "./source.ts";
import { checkSite } from "./staging/links.ts";
import { refuseBookedChanges } from "./staging/order-currency.ts";
import { checkOverlaps } from "./staging/overlaps.ts";
import { refuseInexact, rescale } from "./staging/rescale.ts";
import { stageSource } from "./staging/source.ts";
import { newStage } from "./staging/stage.ts";
import { samplesOf } from "./staging/tally.ts";

/** Imports all of `files` or nothing. Customers are served meanwhile, and see the change at once. */
export async function importFiles(
  { mirror }: { mirror: Mirror },
  files: readonly ImportFile[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  checkSite(options);
  const reading = { options, warnings: new Warnings() };
  const sources: Source[] = [];
  for (const file of files) {
    sources.push(...(await openFile(typeof file === "string" ? { path: file, name: file } : file, mirror, reading)));
  }
  return importSources(mirror, sources, reading);
}

interface RecordOptions extends Pick<ImportOptions, "dryRun" | "currency" | "stockIsCurrent" | "site"> {
  /** @internal */
  withSamples?: ImportOptions["withSamples"];
}

/** Imports records of one kind, shaped as in the shop file, by the same rules. */
export async function importRecords(
  { mirror }: { mirror: Mirror },
  kind: RecordKind,
  records: readonly unknown[],
  options: RecordOptions = {},
): Promise<ImportReport> {
  checkSite(options);
  const reading = { options, warnings: new Warnings() };
  return { ...(await importSources(mirror, [recordsSource(kind, records, reading)], reading)), files: [] };
}

/** Imports what a connector has just read, by the same rules. That shop's stock allows for what Guichet has sold. */
export function importLive(
  { mirror }: { mirror: Mirror },
  name: string,
  records: LiveRecords,
  { dryRun }: Pick<ImportOptions, "dryRun"> = {},
): Promise<ImportReport> {
  const { currency, customers = [], products = [], orders = [] } = records;
  const where = { file: name };
  const changes = [
    ...customers.map((patch): Change => ({ kind: "customers", where, patch })),
    ...products.map((patch): Change => ({ kind: "products", where, patch })),
    ...orders.map((patch): Change => ({ kind: "orders", where, patch: { currency, ...patch } })),
  ];
  const currencies = [{ mark: currency, where }];
  const source: Source = { name, kind: "shop_file", records: changes.length, currencies, read: () => ({ changes }) };
  return importSources(mirror, [source], { options: { stockIsCurrent: true, dryRun }, warnings: new Warnings() });
}

function importSources(mirror: Mirror, sources: Source[], reading: Reading): Promise<ImportReport> {
  const { dryRun = false } = reading.options;
  return mirror.edit(async (draft) => {
    const settled = await settleCurrency(draft, sources, reading);
    const stage = newStage(draft, settled, reading);
    const replacedCurrency = draft.currency?.code === settled.code ? undefined : draft.currency?.code;
    const previous = draft.currency;
    const isSettledNow = previous && (replacedCurrency || previous.basis !== settled.basis);
    const inexact = isSettledNow ? await rescale(stage, previous.code) : [];
    // Tables of orders find their customers by e-mail, so they come last.
    const isOrders = (source: Source) => Number(source.kind.endsWith("orders"));
    for (const source of sources.toSorted((a, b) => isOrders(a) - isOrders(b))) await stageSource(stage, source);
    await refuseInexact(stage, inexact);

    // A list of customers gives a new shop no reason to assume a currency.
    const needsCurrency = draft.currency !== null || stage.hasAmounts;
    const currency = needsCurrency || settled.basis === "named" ? settled : null;
    warnOfCurrency(draft.currency, currency, reading);
    const tasks = async (entriesOf: EntriesOf) => {
      await refuseBookedChanges(stage, entriesOf);
      return checkOverlaps(stage, entriesOf);
    };
    const samples = await samplesOf(stage);
    // A dry run opens no task, but gives the same warnings.
    if (dryRun) await tasks(draft.entriesOf);
    else await draft.publish({ currency, entries: [...stage.entries.values()], tasks, currencyStays });
    const warningFacts = reading.warnings.list();
    return {
      dryRun,
      currency: currency?.code ?? null,
      ...(currency?.basis === "assumed" && { currencyAssumed: true }),
      ...(replacedCurrency && { replacedCurrency }),
      files: sources.map(({ name, kind }) => ({ name, kind })),
      ...stage.counts,
      warnings: warningFacts.map(inEnglish),
      warningFacts,
      ...(samples && { samples }),
    };
  });
}

function currencyStays(currency: string): Error {
  return badInput({}, { code: "money_moved", currency });
}
