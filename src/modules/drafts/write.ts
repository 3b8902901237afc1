// The job that has the assistant answer on a copy of the conversation, where nothing can take effect.
import type { Job } from "../../db/queue/queue.ts";
import { countTrial } from "../../desk/cost/usage.ts";
import type { Desk } from "../../desk/desk.ts";
import type { JobDescription } from "../../desk/job-handler.ts";
import { usesModel } from "../../desk/model-switch.ts";
import type { Trial } from "../../runtime/index.ts";
import { type Draft, readDraft, storeDraft } from "./stored.ts";

export const DRAFT_JOB = "write_draft";

/** Drafts are in no journal, so a conversation's budget never sees them. This bounds what one can cost instead. */
const MAX_MESSAGES_FOR_MODEL = 30;

const NOTE =
  "Staff will read your reply and send it. Answer the user's last message as if it had not been transferred.";

export async function writeDraft({ conversation }: Job, desk: Desk): Promise<void> {
  const { store } = desk;
  const stored = conversation === null ? undefined : await readDraft(store.database.sql, conversation);
  if (!stored || stored.draft) return;

  const events = await store.read(stored.conversation);
  // What follows the message only says that it has gone to staff.
  const length = events.findLastIndex(({ type }) => type === "message") + 1;
  const isShortEnough = events.filter(({ type }) => type === "message").length <= MAX_MESSAGES_FOR_MODEL;
  const useModel = isShortEnough && (await usesModel(desk));
  // The customer's message set this off, so it counts against their share.
  const trial = await desk.askers.during(stored.conversation, undefined, async (asker) => {
    const tried = await desk.shop.trial.reply(stored.conversation, { tools: "all", note: NOTE, length, useModel });
    await countTrial(store, tried, asker.holder);
    return tried;
  });
  await store.database.write([], (tx) => storeDraft(tx, stored, draftFrom(trial)));
}

/** By the message that waits for it. */
export async function describeDraft({ conversation }: Job, { store }: Desk): Promise<JobDescription> {
  const events = conversation === null ? [] : await store.read(conversation);
  return { text: events.findLast((event) => event.type === "message")?.text };
}

export function draftFrom({ text, offered, events }: Trial): Draft {
  if (!offered) return { text };
  const { tool, args, recap, approval, does } = offered;
  if (does === "handoff") return { handOffReason: String(Reflect.get(Object(args), "reason") ?? recap) };
  const lookups = events.flatMap((event) =>
    event.type === "called" && event.found?.length ? { tool: event.tool, args: event.args } : [],
  );
  return { offered: { tool, args, recap, approval }, lookups };
}
