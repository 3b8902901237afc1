// Lends a transaction to the application's code, which must neither end it nor use it once it has ended.
import { GuichetError, type Transaction } from "../runtime/index.ts";
import type { Dialect, OpenTransaction, Query } from "./driver.ts";
import { appendEvents } from "./journal.ts";

const LEADING_COMMENTS = /^(?:[\s;]|--[^\n]*|\/\*.*?\*\/)*/s;
const BEGINS_OR_ENDS = /^(?:begin|start|commit|end|abort|rollback(?!\s+(?:\w+\s+)?to\b))\b/i;

/** A marker lasts only as long as its transaction, so checking or clearing it fails if that has failed or ended. */
const MARKERS = {
  // A commit has to run a held cursor, and this one cannot run. So no commit succeeds until the store has closed it.
  postgres: {
    set: "declare guichet_store cursor with hold for select current_setting('only the store may commit')",
    check: ["move 0 in guichet_store"],
    clear: ["close guichet_store"],
  },
  sqlite: {
    set: "savepoint guichet_store",
    check: ["release guichet_store", "savepoint guichet_store"],
    clear: ["release guichet_store"],
  },
};

export async function lend<Data, T>(
  dialect: Dialect,
  { query, handle }: OpenTransaction<Data>,
  work: (transaction: Transaction<Data>) => Promise<T>,
): Promise<T> {
  const marker = MARKERS[dialect];
  let isLent = true;

  function assertLent(): void {
    if (!isLent) throw new GuichetError("transaction_ended", "this transaction has ended");
  }

  const whileLent: Query = (text, parameters) => {
    assertLent();
    return query(text, parameters);
  };

  function guard(text: string): void {
    assertLent();
    if (BEGINS_OR_ENDS.test(text.replace(LEADING_COMMENTS, "")))
      throw new GuichetError("in_transaction", "`data` is a transaction already, and only the store may end it");
  }

  await query(marker.set);
  let result: T;
  try {
    result = await work({
      data: handle(guard),
      async append(conversation, position, events) {
        assertLent();
        await assertIntact(whileLent, marker.check);
        await appendEvents(whileLent, conversation, position, events);
      },
    });
  } finally {
    // A tool that timed out may still be running, and the connection is about to serve others.
    isLent = false;
  }
  await assertIntact(query, marker.clear);
  return result;
}

async function assertIntact(query: Query, statements: string[]): Promise<void> {
  try {
    for (const statement of statements) await query(statement);
  } catch (cause) {
    const problem = "the transaction cannot be committed: a statement in it failed, or ended it";
    throw new GuichetError("transaction_ended", problem, { cause });
  }
}
