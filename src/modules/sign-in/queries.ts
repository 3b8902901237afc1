import type { Database, Sql } from "../../db/database.ts";
import { enqueue } from "../../db/queue/index.ts";
import type { SignInStore } from "./codes.ts";

export function sqlSignIn(database: Database): SignInStore {
  const requests = (db: Sql) =>
    db
      .selectFrom("sign_in_codes")
      .select(["id", "conversation_id as conversation", "email", "asked_at as askedAt", "tries_left as triesLeft"]);

  return {
    request: ({ id, conversation, email, askedAt, triesLeft }, job, allows) =>
      database.write([`code:${conversation}`, `code:${email}`], async (tx) => {
        const related = requests(tx).where((eb) => eb("conversation_id", "=", conversation).or("email", "=", email));
        if (!allows(await related.execute())) return false;
        await tx
          .updateTable("sign_in_codes")
          .set({ tries_left: 0, hash: null })
          .where("conversation_id", "=", conversation)
          .execute();
        await tx
          .insertInto("sign_in_codes")
          .values({ id, conversation_id: conversation, email, asked_at: askedAt, tries_left: triesLeft })
          .execute();
        await enqueue(tx, job);
        return true;
      }),

    async isAwaited(conversation, since) {
      const live = requests(database.sql).where("conversation_id", "=", conversation).where("tries_left", ">", 0);
      return (await live.where("asked_at", ">", since).executeTakeFirst()) !== undefined;
    },

    find: (id) => requests(database.sql).where("id", "=", id).executeTakeFirst(),

    async customerWith(email) {
      const owners = database.sql.selectFrom("customers").select("id").where("email", "=", email).limit(3);
      const all = await owners.execute();
      // A file that had no ids made the address one. The record that came since, with an id, is the same person.
      const [owner, another] = all.length > 1 ? all.filter(({ id }) => id !== email) : all;
      return another ? undefined : owner?.id;
    },

    async setCode(id, { customer, hash }) {
      await database.write([], (tx) =>
        tx.updateTable("sign_in_codes").set({ customer_id: customer, hash }).where("id", "=", id).execute(),
      );
    },

    spendTry: (conversation, since) =>
      database.write([], (tx) =>
        tx
          .updateTable("sign_in_codes")
          .set((eb) => ({ tries_left: eb("tries_left", "-", 1) }))
          .where("conversation_id", "=", conversation)
          .where("asked_at", ">", since)
          .where("tries_left", ">", 0)
          .returning(["id", "customer_id as customer", "hash"])
          .executeTakeFirst(),
      ),

    async use(id) {
      const { numUpdatedRows } = await database.write([], (tx) =>
        tx
          .updateTable("sign_in_codes")
          .set({ tries_left: 0, hash: null })
          .where("id", "=", id)
          .where("hash", "is not", null)
          .executeTakeFirst(),
      );
      return numUpdatedRows > 0;
    },

    async forgetBefore(time) {
      await database.write([], (tx) => tx.deleteFrom("sign_in_codes").where("asked_at", "<", time).execute());
    },
  };
}
