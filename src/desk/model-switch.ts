// Whether customers get the model or guided mode. It is read afresh each time, so every replica obeys at once.
import { compiled } from "../db/compiled.ts";
import type { Desk } from "./desk.ts";

const PAUSED = "model paused";

const selectPause = compiled((db) => db.selectFrom("switches").select(["staff", "since"]).where("name", "=", PAUSED));

export async function usesModel(desk: Desk): Promise<boolean> {
  return desk.hasModel && !(await modelPause(desk)) && !(await desk.spending.isDaySpent());
}

/** The same for a turn in the chat, which checks the budget itself before each model call. */
export async function triesModel(desk: Desk): Promise<boolean> {
  return desk.hasModel && !(await modelPause(desk)) && !(await desk.spending.isDayKnownSpent());
}

/** Who paused the model, and when. */
export async function modelPause({ store }: Desk): Promise<{ staff: string; since: number } | undefined> {
  return (await selectPause(store.database.sql, {}))[0];
}

export async function pauseModel({ store, now }: Desk, staff: string): Promise<void> {
  const pause = { name: PAUSED, staff, since: now() };
  await store.database.write([], (tx) =>
    tx
      .insertInto("switches")
      .values(pause)
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  );
}

export async function resumeModel({ store }: Desk): Promise<void> {
  await store.database.write([], (tx) => tx.deleteFrom("switches").where("name", "=", PAUSED).execute());
}
