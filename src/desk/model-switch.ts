import { compiled } from "../db/compiled.ts";
import type { Database } from "../db/database.ts";
import type { PauseStore } from "./staff/index.ts";

const NAME = "model paused";

const selectPause = compiled((db) => db.selectFrom("switches").select(["staff", "since"]).where("name", "=", NAME));

export function sqlPause(database: Database): PauseStore {
  return {
    get: async () => (await selectPause(database.sql, {}))[0],

    async set(pause) {
      await database.write([], async (tx) => {
        if (!pause) return void (await tx.deleteFrom("switches").where("name", "=", NAME).execute());
        const row = tx.insertInto("switches").values({ name: NAME, ...pause });
        await row.onConflict((conflict) => conflict.doNothing()).execute();
      });
    },
  };
}
