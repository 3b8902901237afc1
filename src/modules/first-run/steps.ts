// Each step is ticked by a fact about the desk, however it came about: in the console, in guichet.yaml or by a command.
import type { Sql } from "../../db/database.ts";
import type { Tables } from "../../db/schema/index.ts";
import type { Desk } from "../../desk/desk.ts";
import { hasHelp } from "../../desk/sources.ts";
import { policyShape } from "../../shop/policy.ts";

/** What only the owner can say. Each is a row of `switches`. */
export const MARKS = { dismissed: "checklist dismissed", policy_reviewed: "policy reviewed" };

/** `account` is the id of the admin who asks, unless the admin token does. */
export async function stepsDone(desk: Desk, account: string | undefined) {
  const { config } = desk;
  const db = desk.store.database.sql;
  return {
    name: config.name !== undefined,
    products: await hasRows(db, "products"),
    orders: await hasRows(db, "orders"),
    policy: hasOwnPolicy(desk) || (await isMarked(db, "policy_reviewed")),
    help: hasHelp(desk),
    widget: config.origins.length > 0,
    answer: await hasAnswered(db),
    model: desk.hasModel,
    mail: desk.mailer !== undefined,
    second_factor: account !== undefined && (await hasSecondFactor(db, account)),
    colleague: await hasRows(db, "staff_accounts", 2),
    rehearsal: await hasRehearsed(db),
  };
}

export async function isMarked(db: Sql, mark: keyof typeof MARKS): Promise<boolean> {
  return (await db.selectFrom("switches").select("name").where("name", "=", MARKS[mark]).execute()).length > 0;
}

/** What guichet.yaml says shows nothing, since `guichet init` writes a policy there. */
function hasOwnPolicy({ settings: { saved } }: Desk): boolean {
  const changed = Object.keys(saved?.overrides ?? {}).map((path) => path.split(".")[0]);
  return Object.keys(policyShape).some((section) => changed.includes(section));
}

async function hasRows(db: Sql, table: keyof Tables, atLeast = 1): Promise<boolean> {
  const some = db.selectFrom(table).select((eb) => eb.lit(1).as("one"));
  return (await some.limit(atLeast).execute()).length === atLeast;
}

/** A factor is on once a first code has been accepted. */
async function hasSecondFactor(db: Sql, account: string): Promise<boolean> {
  const own = db.selectFrom("staff_second_factors").select("account_id").where("account_id", "=", account);
  return (await own.where("last_step", "is not", null).execute()).length > 0;
}

async function hasRehearsed(db: Sql): Promise<boolean> {
  const played = db.selectFrom("rehearsals").select("id").where("status", "in", ["done", "stopped"]);
  return (await played.limit(1).execute()).length > 0;
}

/** A conversation has an outcome once a customer has written in it. */
async function hasAnswered(db: Sql): Promise<boolean> {
  const replies = db
    .selectFrom("conversations")
    .innerJoin("events", "events.conversation_id", "conversations.id")
    .select("conversations.id")
    .where("status", "in", ["assistant", "open", "resolved"])
    .where("outcome", "is not", null)
    .where("events.type", "=", "said");
  return (await replies.limit(1).execute()).length > 0;
}
