import type { Intent, Store } from "../runtime/index.ts";
import { findApproval, waitingApprovals } from "./approvals.ts";
import { databaseOn } from "./database.ts";
import type { Driver } from "./driver.ts";
import { conversationsOf, eraseConversation } from "./erase.ts";
import { migrate } from "./format.ts";
import { listIntents } from "./intents.ts";
import { appendEvents, readEvents } from "./journal.ts";
import { keyOf } from "./keys.ts";
import { withLease } from "./lease.ts";
import { lend } from "./lend.ts";
import { snapshots } from "./snapshot/index.ts";

export type ErasableStore<Data> = Store<Data> & {
  intents(locks?: readonly string[]): Promise<Intent[]>;
  /** The ids of a user's conversations and runs, oldest first. */
  conversations(user: string): Promise<string[]>;
  /** Deletes a conversation for good, after its current turn. Throws "conflict" while an approval or an intent is open. */
  erase(conversation: string): Promise<void>;
};

export async function storeOn<Data>(
  driver: Driver<Data>,
  scratchTables: readonly string[] | undefined,
): Promise<ErasableStore<Data>> {
  const database = databaseOn(driver);
  const { dialect, query, write } = database;
  await migrate(database);
  return {
    data: driver.data,
    read: (conversation, from) => readEvents(query, conversation, from),
    append: (conversation, position, events) =>
      write([], (tx) => appendEvents(tx.query, conversation, position, events)),
    transaction: (locks, work) => write(locks.map(keyOf), (tx) => lend(dialect, tx, work)),
    exclusive: (conversation, work) => withLease(database, conversation, work),
    approvals: () => waitingApprovals(query),
    approval: (id) => findApproval(query, id),
    intents: (locks) => listIntents(query, locks),
    snapshot: snapshots(database, scratchTables),
    conversations: (user) => conversationsOf(query, user),
    erase: (conversation) =>
      withLease(database, conversation, () => write([], (tx) => eraseConversation(tx.query, conversation))),
  };
}
