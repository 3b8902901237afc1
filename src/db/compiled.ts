// Building a query costs Kysely several times what running it costs the database, so those of every turn are built once.
import { type Compilable, type CompiledQuery, type RawBuilder, sql } from "kysely";
import { type Dialect, dialectOf, NO_WAIT, type Sql } from "./database.ts";

type Value = string | number | null;
type Values = Record<string, Value | readonly Value[] | readonly Record<string, Value>[]>;
type Build<Given, Row> = (db: Sql, values: Given, dialect: Dialect) => Compilable<Row>;

/** A longer list is rare, and its statement is not worth keeping. */
const MAX_ITEMS = 20;

/** Stands for a value while its query is built. */
class Slot {
  readonly read: (values: Values) => unknown;

  constructor(read: (values: Values) => unknown) {
    this.read = read;
  }

  [Symbol.toPrimitive](): never {
    throw new Error("a compiled query may only pass its values on");
  }
}

/**
 * `build` runs once for each database and each length of a list, on stand-ins for the values. So it must hand them
 * to Kysely as they are, and neither test them nor compute with them.
 */
export function compiled<Given extends Values, Row>(build: Build<Given, Row>) {
  const queries = new Map<string, CompiledQuery<Row>>();

  function queryFor(db: Sql, values: Given): CompiledQuery<Row> {
    const dialect = dialectOf(db);
    const lengths = Object.values(values)
      .filter(Array.isArray)
      .map(({ length }) => length);
    if (lengths.some((length) => length > MAX_ITEMS)) return build(db, values, dialect).compile();

    const shape = `${dialect} ${lengths}`;
    const query = queries.get(shape) ?? build(db, slotsFor(values, (all) => all) as Given, dialect).compile();
    queries.set(shape, query);
    const parameters = query.parameters.map((it) => (it instanceof Slot ? it.read(values) : it));
    return { sql: query.sql, query: query.query, queryId: query.queryId, parameters };
  }

  return async (db: Sql, values: Given): Promise<Row[]> => (await db.executeQuery(queryFor(db, values))).rows;
}

/**
 * The same for a write that returns nothing. In a transaction, PostgreSQL is sent it with the next statement that is
 * waited for, which then also throws its error.
 */
export function compiledWrite<Given extends Values>(
  build: (db: Sql, values: Given) => { modifyEnd(ending: RawBuilder<unknown>): Compilable<unknown> },
): (tx: Sql, values: Given) => Promise<unknown> {
  return compiled((db, values: Given) => build(db, values).modifyEnd(sql.raw(NO_WAIT)));
}

function slotsFor(value: unknown, read: Slot["read"]): unknown {
  if (typeof value !== "object" || value === null) return new Slot(read);
  const part = (key: string | number) => slotsFor(Reflect.get(value, key), (all) => Object(read(all))[key]);
  if (Array.isArray(value)) return value.map((_, index) => part(index));
  return Object.fromEntries(Object.keys(value).map((key) => [key, part(key)]));
}
