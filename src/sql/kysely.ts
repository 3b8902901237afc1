import { GuichetError } from "../runtime/index.ts";
import { type Dialect, type Driver, type Guard, hasMethod, numbered, type Query } from "./driver.ts";

/** Only raw SQL has fragments. */
type Node = { kind: string; sqlFragments?: readonly string[]; parameters?: readonly unknown[] };
type Compiled = { sql: string; parameters: readonly unknown[]; query: Node; queryId: { queryId: string } };

interface Plugin {
  transformQuery(args: { node: Node }): Node;
  transformResult(args: { result: unknown }): Promise<unknown>;
}

interface TransactionBuilder {
  setIsolationLevel(level: "read committed"): TransactionBuilder;
  execute<T>(work: (transaction: Kysely) => Promise<T>): Promise<T>;
}

interface Kysely {
  readonly isTransaction: boolean;
  transaction(): TransactionBuilder;
  startTransaction(): unknown;
  withPlugin(plugin: Plugin): Kysely;
  withoutPlugins(): Kysely;
  executeQuery(query: Compiled): Promise<{ rows: { value: string }[] }>;
  deleteFrom(table: string): { where(column: string, operator: "=", value: number): { compile(): Compiled } };
}

export function isKysely(connection: unknown): connection is Kysely {
  return hasMethod(connection, "withoutPlugins") && hasMethod(connection, "executeQuery");
}

export function kyselyDriver(db: Kysely): Driver<unknown> {
  if (db.isTransaction) throw new GuichetError("bad_database", "sqlStore needs the Kysely instance, not a transaction");
  const dialect = dialectOf(db);
  return {
    dialect,
    data: db,
    query: queryOn(db, dialect),
    async transaction(work) {
      const builder = dialect === "postgres" ? db.transaction().setIsolationLevel("read committed") : db.transaction();
      let failure: unknown;
      const workIn = (tx: Kysely) =>
        work({ query: queryOn(tx, dialect), handle: (guard) => guarded(tx, guard) }).catch((error) => {
          failure = error;
          throw error;
        });
      // If the transaction is over already, Kysely's rollback fails too, and its error would hide the cause.
      return builder.execute(workIn).catch((error) => Promise.reject(failure ?? error));
    },
  };
}

/** Goes by how it writes names and parameters, which sends nothing to the database. */
function dialectOf(db: Kysely): Dialect {
  const { sql } = db.withoutPlugins().deleteFrom("t").where("c", "=", 1).compile();
  if (sql.endsWith('"c" = $1')) return "postgres";
  if (sql.endsWith('"c" = ?')) return "sqlite";
  throw new GuichetError(
    "bad_database",
    "sqlStore works on PostgreSQL and SQLite, and this Kysely has another dialect",
  );
}

function queryOn(db: Kysely, dialect: Dialect): Query {
  // Plugins rewrite the results of raw SQL too.
  const plain = db.withoutPlugins();
  return async (text, parameters = []) => {
    const sql = dialect === "postgres" ? numbered(text) : text;
    const query = { kind: "RawNode", sqlFragments: [sql], parameters: [] };
    const { rows } = await plain.executeQuery({ sql, parameters, query, queryId: { queryId: "guichet" } });
    return rows.map(({ value }) => value);
  };
}

/** Kysely itself refuses `transaction()` on a transaction, but not `startTransaction()` or a raw `commit`. */
function guarded(tx: Kysely, guard: Guard): Kysely {
  const handle = tx.withPlugin({
    transformQuery({ node }) {
      guard(node.sqlFragments?.[0] ?? "");
      return node;
    },
    transformResult: async ({ result }) => result,
  });
  handle.startTransaction = () => guard("begin");
  // A query that is compiled already meets no plugin.
  const execute = handle.executeQuery.bind(handle);
  handle.executeQuery = async (query) => {
    guard(query.sql ?? "");
    return execute(query);
  };
  return handle;
}
