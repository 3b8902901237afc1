// The job that plays a rehearsal, one ticket at a time. Each result is stored as it comes, so after a crash or a
// restart any server goes on from the next ticket.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { type Selectable, sql } from "kysely";
import { z } from "zod";
import type { Job, NewJob } from "../../db/queue/queue.ts";
import type { Tables } from "../../db/schema/index.ts";
import { intentOf } from "../../desk/chat.ts";
import { costOfTrial, dollarsCounted, type TrialCost } from "../../desk/cost/trial.ts";
import { countTrial } from "../../desk/cost/usage.ts";
import type { Desk } from "../../desk/desk.ts";
import type { JobDescription } from "../../desk/job-handler.ts";
import { likeliestLanguages } from "../../lang/detect.ts";
import type { Content } from "./json.ts";
import { DAY_BUDGET_SHARE } from "./limits.ts";
import { endRun, jobFor, type RehearsalRow, type Run, requireRehearsal } from "./rehearsals.ts";
import { openScratchDesk, type ScratchDesk, textOf } from "./scratch-desk.ts";
import { playerOf, type Verdict, verdictOn } from "./verdict.ts";

/** A job that is claimed more often than this may be what brings its server down. */
const MAX_ATTEMPTS = 5;
const FAILED: Verdict = { outcome: "unanswered", answer: { calls: [], unanswered: "failed" } };

const runSchema = z.object({ id: z.string(), start: z.int() });

type TicketRow = Selectable<Tables["rehearsal_tickets"]>;

export async function rehearsalJob(job: Job, desk: Desk, stopping: AbortSignal): Promise<NewJob | undefined> {
  const run = runSchema.parse(job.payload);
  let scratch: ScratchDesk | undefined;
  try {
    if (job.attempts > MAX_ATTEMPTS) throw new Error(`the rehearsal ${run.id} was interrupted too often`);
    scratch = await openScratchDesk(desk);
    while (!stopping.aborted) {
      if (!(await playNext(desk, scratch, run))) return undefined;
      // Guided mode on SQLite never waits, so it would otherwise keep customers waiting.
      await yieldToOthers();
    }
    return jobFor(run, desk.now());
  } catch (error) {
    desk.onError(error, { conversation: "", source: job.kind });
    await endRun(desk, run, "failure");
    return undefined;
  } finally {
    await scratch?.close();
  }
}

export async function describeJob({ payload }: Job, { store }: Desk): Promise<JobDescription> {
  const { author, file_name: fileName } = await requireRehearsal(store.database.sql, runSchema.parse(payload).id);
  return { from: author, subject: fileName };
}

/** Returns whether to go on. */
async function playNext(desk: Desk, scratch: ScratchDesk, run: Run): Promise<boolean> {
  const db = desk.store.database.sql;
  const rehearsal = await db.selectFrom("rehearsals").selectAll().where("id", "=", run.id).executeTakeFirst();
  if (rehearsal?.status !== "running" || rehearsal.starts !== run.start) return false;

  const waiting = db.selectFrom("rehearsal_tickets").where("rehearsal_id", "=", run.id).where("outcome", "is", null);
  const ticket = await waiting.selectAll().orderBy("position").limit(1).executeTakeFirst();
  const limit = ticket ? await limitReached(desk, rehearsal) : null;
  if (!ticket || limit) {
    await endRun(desk, run, limit);
    return false;
  }
  await play(desk, scratch, ticket, rehearsal.uses_model === 1);
  return true;
}

async function limitReached({ spending }: Desk, rehearsal: RehearsalRow): Promise<RehearsalRow["stopped_by"]> {
  if (!rehearsal.uses_model) return null;
  if (dollarsCounted(rehearsal) >= (rehearsal.cap_usd ?? 0)) return "cap";
  return (await spending.isDaySpent(DAY_BUDGET_SHARE)) ? "day_budget" : null;
}

async function play(desk: Desk, scratch: ScratchDesk, ticket: TicketRow, useModel: boolean): Promise<void> {
  const content: Content = JSON.parse(ticket.content);
  const text = textOf(content);
  const languages = desk.shop.languages.all;
  // One ticket that cannot be played must not stop the others.
  const played = await scratch
    .reply(ticket.customer_id, content, useModel)
    .catch((error) => desk.onError(error, { conversation: "", source: "rehearsal" }));
  const trial = played ?? { events: [] };
  await countTrial(desk.store, trial);

  const circumstances = { message: text, currency: await desk.store.data.currency(), languages };
  const { outcome, action, answer } = played ? verdictOn(played, circumstances) : FAILED;
  const language = content.language ?? likeliestLanguages(text, languages)[0]?.code ?? "en";
  const cost = await costOfTrial(trial, desk.config.prices);
  const result = {
    ...cost,
    outcome,
    intent: await intentOf(desk, text, language),
    played_by: playerOf(trial, useModel),
    action: action ? JSON.stringify(action) : null,
    answer: JSON.stringify(answer),
  };

  // Only rows are updated, so a ticket that was erased meanwhile stays erased. One that was played twice keeps its
  // first result, and both plays are paid for.
  await desk.store.database.write([], async (tx) => {
    await tx.updateTable("rehearsals").set(plus(cost)).where("id", "=", ticket.rehearsal_id).execute();
    await tx
      .updateTable("rehearsal_tickets")
      .set(result)
      .where("rehearsal_id", "=", ticket.rehearsal_id)
      .where("position", "=", ticket.position)
      .where("outcome", "is", null)
      .execute();
  });
}

function plus({ usd, tokens, unpriced_tokens: unpriced }: TrialCost) {
  return {
    usd: sql<number>`usd + ${usd}`,
    tokens: sql<number>`tokens + ${tokens}`,
    unpriced_tokens: sql<number>`unpriced_tokens + ${unpriced}`,
  };
}
