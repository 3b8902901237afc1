// A rehearsal's life: it is prepared from a source, started, and ends or is stopped. A stopped one can go on.
import { randomUUID } from "node:crypto";
import { type Insertable, type Selectable, sql } from "kysely";
import { cutTo } from "../../base/cut.ts";
import { mapInSteps } from "../../base/steps.ts";
import { customerWith } from "../../db/customers.ts";
import type { Sql } from "../../db/database.ts";
import { enqueue } from "../../db/queue/index.ts";
import type { NewJob } from "../../db/queue/queue.ts";
import type { Tables } from "../../db/schema/index.ts";
import { withoutTokens } from "../../desk/channels/links.ts";
import { dollarsCounted } from "../../desk/cost/trial.ts";
import type { Desk } from "../../desk/desk.ts";
import { inBatches } from "../../import/batches.ts";
import { GuichetError } from "../../runtime/index.ts";
import { MONEY_LOCK } from "../../shop/ledger.ts";
import { MAX_LINE_CHARS, MAX_MESSAGE_CHARS, USUAL_CAP_USD } from "./limits.ts";
import { refusal } from "./refusals.ts";
import type { PastTicket, Source } from "./sources/source.ts";

const LOCK = "rehearsals";

export type RehearsalRow = Selectable<Tables["rehearsals"]>;
/** One start of a rehearsal. */
export type Run = { id: string; start: number };

type NewTicket = Insertable<Tables["rehearsal_tickets"]>;

export async function requireRehearsal(db: Sql, id: string): Promise<RehearsalRow> {
  const row = await db.selectFrom("rehearsals").selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw new GuichetError("not_found", `there is no rehearsal ${id}`);
  return row;
}

/** Stores the tickets, and returns the rehearsal's id. Nothing is played until it is started. */
export async function prepareRehearsal(desk: Desk, source: Source, author: string, fileName?: string): Promise<string> {
  const { database } = desk.store;
  if (source.tickets.length === 0) throw refusal("no_tickets", "no message from a customer was found");
  const rehearsal = {
    id: `reh_${randomUUID()}`,
    author,
    created_at: desk.now(),
    status: "ready" as const,
    source: source.kind,
    file_name: fileName,
    reading: JSON.stringify(source.reading),
  };
  const rows = await mapInSteps(source.tickets, async (ticket, index): Promise<NewTicket> => {
    return { rehearsal_id: rehearsal.id, position: index + 1, ...(await columnsOf(database.sql, ticket)) };
  });

  // An erasure holds this lock, so it either sees these tickets or is over before the check below.
  await database.write([MONEY_LOCK], async (tx) => {
    await tx.insertInto("rehearsals").values(rehearsal).execute();
    for await (const batch of inBatches(rows)) await tx.insertInto("rehearsal_tickets").values(batch).execute();
    // A conversation may have been erased since it was read.
    await tx
      .deleteFrom("rehearsal_tickets")
      .where("rehearsal_id", "=", rehearsal.id)
      .where("conversation_id", "is not", null)
      .where(sql<boolean>`not exists (select 1 from conversations where id = conversation_id)`)
      .execute();
  });
  return rehearsal.id;
}

async function columnsOf(db: Sql, { sender, conversation, subject, message, ...rest }: PastTicket) {
  // A past mail may quote one of our links, with which its reader could act as the customer.
  const content = {
    ...rest,
    subject: subject && cutTo(MAX_LINE_CHARS, withoutTokens(subject)),
    message: cutTo(MAX_MESSAGE_CHARS, withoutTokens(message)),
  };
  return {
    sender,
    conversation_id: conversation?.id,
    customer_id: conversation ? conversation.customer : sender && (await customerWith(db, sender)),
    content: JSON.stringify(content),
  };
}

/** The tickets of an earlier rehearsal, to be played with today's settings. */
export async function prepareAgain(desk: Desk, earlier: string, author: string): Promise<string> {
  const db = desk.store.database.sql;
  const { source, file_name: fileName, reading } = await requireRehearsal(db, earlier);
  const rows = await db
    .selectFrom("rehearsal_tickets")
    .select(["sender", "customer_id", "conversation_id", "content"])
    .where("rehearsal_id", "=", earlier)
    .orderBy("position")
    .execute();
  // A sender is looked up afresh, since customers may have been imported since.
  const tickets = rows.map(({ sender, customer_id: customer, conversation_id: id, content }): PastTicket => {
    return { ...JSON.parse(content), sender: sender ?? undefined, conversation: id ? { id, customer } : undefined };
  });
  return prepareRehearsal(desk, { kind: source, tickets, reading: JSON.parse(reading) }, author, fileName ?? undefined);
}

/** The model may be used while it is paused for customers. Starting a rehearsal that runs or is done changes nothing. */
export async function startRehearsal(
  desk: Desk,
  id: string,
  { useModel = desk.hasModel, capUsd = USUAL_CAP_USD }: { useModel?: boolean; capUsd?: number } = {},
): Promise<void> {
  if (useModel && !desk.hasModel) throw new GuichetError("bad_input", "this desk has no model: use guided mode");
  await desk.store.database.write([LOCK], async (tx) => {
    const rehearsal = await requireRehearsal(tx, id);
    if (rehearsal.status === "running" || rehearsal.status === "done") return;
    if (await tx.selectFrom("rehearsals").select("id").where("status", "=", "running").executeTakeFirst())
      throw new GuichetError("conflict", "another rehearsal is running: wait for it, or stop it");
    if (useModel && capUsd <= dollarsCounted(rehearsal))
      throw refusal("cap_spent", "cap_usd: it must be above what this rehearsal has already cost");

    const starts = rehearsal.starts + 1;
    const terms = useModel
      ? ({ uses_model: 1, cap_usd: capUsd } as const)
      : ({ uses_model: 0, cap_usd: null } as const);
    await tx
      .updateTable("rehearsals")
      .set({ ...terms, starts, status: "running", stopped_by: null })
      .where("id", "=", id)
      .execute();
    await enqueue(tx, jobFor({ id, start: starts }, desk.now()));
  });
}

/** The ticket that is being played is finished, and counted. */
export async function stopRehearsal(desk: Desk, id: string): Promise<void> {
  const { starts } = await requireRehearsal(desk.store.database.sql, id);
  await endRun(desk, { id, start: starts }, "staff");
}

/** With no cause, it is done. */
export async function endRun({ store }: Desk, { id, start }: Run, cause: RehearsalRow["stopped_by"]): Promise<void> {
  await store.database.write([LOCK], (tx) =>
    tx
      .updateTable("rehearsals")
      .set({ status: cause ? "stopped" : "done", stopped_by: cause })
      .where((is) => is.and({ id, starts: start, status: "running" }))
      .execute(),
  );
}

export function jobFor(run: Run, now: number): NewJob {
  return { id: `rehearsal ${randomUUID()}`, kind: "rehearsal", conversation: null, payload: run, dueAt: now };
}
