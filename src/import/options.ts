import type { RecordKind } from "./mirror.ts";

/** A path, or a path and the name to show for it, as for an upload. */
export type ImportFile = string | { path: string; name: string };

export type ImportOptions = {
  /** Report what would change, and change nothing. */
  dryRun?: boolean;
  /** What the tables hold, when their headers do not tell. */
  kind?: RecordKind;
  /** Field → header, for columns with odd names: `{ price: "Tarif public" }`. */
  map?: Record<string, string>;
  /** The decimal mark, for amounts such as `1,234` that can be read two ways. */
  decimal?: "." | ",";
  /** The order of day and month, for dates such as `03/04/2026` that can be read two ways. */
  dateOrder?: "dmy" | "mdy";
  /** For files that name none. It also corrects a currency that was only assumed, while no money has moved. */
  currency?: string;
  /** @internal Called when a shop gets its first amounts and nothing names their currency. Answers with a code. */
  askCurrency?: (guess: string) => Promise<string>;
  /** The shop's address, such as `https://shop.example`, for files that give only a product's handle or a path. */
  site?: string;
  /** For text that is neither Unicode nor Windows-1252. */
  encoding?: string;
  /** The files' stock counts already allow for everything sold in chat. */
  stockIsCurrent?: boolean;
  /** Orders in a table that says nothing of payment were paid in full. */
  assumePaid?: boolean;
  /** @internal Also report the first records that are added and changed, field by field. */
  withSamples?: boolean;
  onProgress?: (progress: ImportProgress) => void;
};

/** A file is read twice: to check it, then to import it. `total` is known from the second time. */
export type ImportProgress = { file: string; step: "checking" | "importing"; records: number; total?: number };
