// What the store needs of a connection, whichever library it comes from.

export type Dialect = "postgres" | "sqlite";

/**
 * Runs one statement, with `?` for each parameter. A statement that returns rows has one column, `value`, of type text,
 * so that the application's type parsers have nothing to change.
 */
export type Query = (text: string, parameters?: readonly (string | number)[]) => Promise<string[]>;

/** Throws if a tool may not run this statement now. The text is empty for one that a query builder made. */
export type Guard = (text: string) => void;

export interface OpenTransaction<Data> {
  query: Query;
  /** The application's handle on this transaction, which asks `guard` before each statement. */
  handle(guard: Guard): Data;
}

export interface Driver<Data> {
  dialect: Dialect;
  /** The application's handle outside any transaction. */
  data: Data;
  query: Query;
  /** On PostgreSQL it is "read committed", so that what is read after waiting for a lock is up to date. */
  transaction<T>(work: (transaction: OpenTransaction<Data>) => Promise<T>): Promise<T>;
}

/** Turns each `?` outside a quoted name into PostgreSQL's `$1`, `$2` and so on. */
export function numbered(text: string): string {
  let count = 0;
  return text.replace(/"[^"]*"|\?/g, (match) => (match === "?" ? `$${++count}` : match));
}

export function hasMethod(value: unknown, name: string): boolean {
  return typeof value === "object" && value !== null && typeof Reflect.get(value, name) === "function";
}
