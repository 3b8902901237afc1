/** Text from customers, models or files, without the control characters through which it could drive a terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}

export function print(...lines: string[]): void {
  for (const line of lines) writeLine(printable(line));
}

export function printJson(value: unknown): void {
  writeLine(JSON.stringify(value, null, 2));
}

/** In two writes: a file that runs out of room takes part of one without an error, and only refuses the next. */
function writeLine(text: string): void {
  process.stdout.write(text);
  process.stdout.write("\n");
}

/** For the person at the terminal, and never part of a command's result. */
export function remark(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** Pads all columns but the last. */
export function columns(rows: readonly string[][]): string[] {
  const width = (column: number) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = (rows[0] ?? []).map((_, column) => width(column));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(column < row.length - 1 ? (widths[column] ?? 0) : 0))
      .join("  ")
      .trimEnd(),
  );
}

/** A fraction of a cent keeps two digits, since that is what one call often costs. */
export function dollars(usd: number | null): string {
  if (usd === null) return "price unknown";
  const digits = usd > 0 && usd < 0.01 ? { maximumSignificantDigits: 2 } : {};
  return new Intl.NumberFormat("en", { style: "currency", currency: "USD", ...digits }).format(usd);
}
