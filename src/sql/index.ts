// `guichet/sql`: a durable store beside the application's own tables, on the application's own connection.
import { GuichetError } from "../runtime/index.ts";
import { type Driver, hasMethod } from "./driver.ts";
import { isKysely, kyselyDriver } from "./kysely.ts";
import { isPool, pgDriver } from "./pg.ts";
import { type ErasableStore, storeOn } from "./store.ts";

type KyselyInstance<Data> = { readonly isTransaction: boolean; withoutPlugins(): Data };
type PgPool = { readonly totalCount: number; connect(): Promise<unknown>; query: unknown };
type ClientOf<Pool> = Pool extends { connect(): Promise<infer Client>; connect(callback: never): void }
  ? Client
  : never;

type Options = {
  /**
   * For the explorer, on a database whose contents do not matter: all the tables that your tools change.
   * Restoring a snapshot overwrites them, and every journal. Without this, `snapshot` throws.
   */
  scratchTables?: readonly string[];
};

/**
 * A store on your Kysely instance (PostgreSQL or SQLite) or your `pg` pool, which stays yours to close. It makes its
 * own tables on first use. Tools get your handle as `data`, and in `commit` that is the journal's own transaction.
 */
export function sqlStore<Data>(db: KyselyInstance<Data>, options?: Options): Promise<ErasableStore<Data>>;
/** `data` makes the tools' handle from the pool, or from a transaction's client: `(client) => drizzle(client)`. */
export function sqlStore<Pool extends PgPool, Data = Pick<Pool, "query">>(
  pool: Pool,
  options?: Options & { data?(client: Pool | ClientOf<Pool>): Data },
): Promise<ErasableStore<Data>>;
export async function sqlStore(
  connection: unknown,
  { data, scratchTables }: Options & { data?(client: unknown): unknown } = {},
): Promise<ErasableStore<unknown>> {
  return storeOn(driverFor(connection, data), scratchTables);
}

function driverFor(connection: unknown, toData: ((client: unknown) => unknown) | undefined): Driver<unknown> {
  if (isPool(connection)) return pgDriver(connection, toData ?? ((client) => client));
  if (!isKysely(connection)) throw new GuichetError("bad_database", whyUnusable(connection));
  if (toData) throw new GuichetError("bad_definition", "the option `data` is for a pg Pool: with Kysely, leave it out");
  return kyselyDriver(connection);
}

function whyUnusable(connection: unknown): string {
  const shared = "is a single connection, on which your other statements would join the store's transactions";
  if (hasMethod(connection, "query")) return `a pg Client ${shared}: pass a pg Pool`;
  if (hasMethod(connection, "prepare"))
    return `a SQLite handle ${shared}: pass new Kysely({ dialect: new SqliteDialect({ database }) }), and use only that`;
  return "sqlStore takes a pg Pool or a Kysely instance. For Drizzle: sqlStore(pool, { data: (client) => drizzle(client) })";
}
