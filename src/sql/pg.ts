import { GuichetError } from "../runtime/index.ts";
import { type Driver, type Guard, hasMethod, numbered, type Query } from "./driver.ts";

interface Queryable {
  query(config: { text: string; values: unknown[]; types: object }): Promise<{ rows: { value: string }[] }>;
}

interface Client extends Queryable {
  on(event: "error", listener: () => void): unknown;
  off(event: "error", listener: () => void): unknown;
  release(isBroken: boolean): void;
}

interface Pool extends Queryable {
  connect(): Promise<Client>;
}

/** In place of the application's type parsers. */
const AS_TEXT = { getTypeParser: () => String };

export function isPool(connection: unknown): connection is Pool {
  return hasMethod(connection, "connect") && hasMethod(connection, "query") && "totalCount" in Object(connection);
}

export function pgDriver<Data>(pool: Pool, toData: (client: unknown) => Data): Driver<Data> {
  const data = toData(pool);
  // With one handle for every client, a commit's statements would run outside its transaction.
  if (data === toData(new Proxy(pool, {})))
    throw new GuichetError(
      "bad_definition",
      "the option `data` must use the client that it is given: (client) => drizzle(client)",
    );
  return {
    dialect: "postgres",
    data,
    query: queryOn(pool),
    async transaction(work) {
      const client = await pool.connect();
      const query = queryOn(client);
      let isBroken = false;
      const markBroken = () => {
        isBroken = true;
      };
      // A pool does not listen to a client that it has lent, and an error that nobody hears ends the process.
      client.on("error", markBroken);
      try {
        await query("begin isolation level read committed");
        const result = await work({ query, handle: (guard) => toData(guarded(client, guard)) });
        await query("commit");
        return result;
      } catch (error) {
        await query("rollback").catch(markBroken);
        throw error;
      } finally {
        client.release(isBroken);
        client.off("error", markBroken);
      }
    },
  };
}

function queryOn(target: Queryable): Query {
  return async (text, parameters = []) => {
    const { rows } = await target.query({ text: numbered(text), values: [...parameters], types: AS_TEXT });
    return rows.map(({ value }) => value);
  };
}

/** The client as a tool gets it: each statement passes the guard, and only the store gives the connection back. */
function guarded(client: Client, guard: Guard): Client {
  function query(...args: unknown[]): unknown {
    const [statement] = args;
    try {
      guard(String(typeof statement === "string" ? statement : Reflect.get(Object(statement), "text")));
    } catch (error) {
      const expectsPromise = typeof args.at(-1) !== "function" && !hasMethod(statement, "submit");
      if (expectsPromise) return Promise.reject(error);
      throw error;
    }
    return Reflect.apply(client.query, client, args);
  }
  return new Proxy(client, {
    get(target, name) {
      if (name === "release" || name === "end") return () => guard("end");
      return name === "query" ? query : Reflect.get(target, name);
    },
  });
}
