// One conversation of a scenario, scored: 0 if a `must` fails, 1 if only a `should` does, else 2.
import type { Prices } from "../models/index.ts";
import type { Conversation, Model } from "../runtime/index.ts";
import { entryAsWritten, type Observed, problemsWith } from "./checks.ts";
import { didSomething, type Events, isModelDown, languagesAlong, whyCodeSteppedIn } from "./journal.ts";
import { accountOf, type Play } from "./report.ts";
import type { Checks, Variant } from "./scenarios/schema.ts";
import { type OpenShop, readAll, type ScratchShop } from "./scratch-shop.ts";
import { isInOtherLanguage } from "./words.ts";

/** The model under evaluation: a live one, a script or a recording. */
export interface Player {
  model: Model;
  beforeTurn?(turn: Variant["turns"][number]): void;
  /** Called at the end. Whatever it finds wrong with the player itself makes the score 0. */
  finish?(): string | undefined;
}

export interface Environment {
  openShop: OpenShop;
  prices?: Prices;
}

type Faults = { must: string[]; should: string[] };

export async function play(variant: Variant, player: Player, { openShop, prices }: Environment): Promise<Play> {
  const { language, customer, date } = variant;
  // Time passes, since limits and durations need it, but from the scenario's own date.
  const shift = date === undefined ? 0 : Date.parse(date) - Date.now();
  const errors: unknown[] = [];
  const scratch = await openShop(variant, {
    model: player.model,
    now: () => Date.now() + shift,
    onError: (error) => errors.push(error),
  });
  try {
    const startedAt = performance.now();
    const chat = await scratch.shop.open({ user: customer, language });
    const { must, should } = await converse(variant, player, chat, scratch);
    const events = await chat.events();
    const fault = player.finish?.();
    const account = await accountOf(events, startedAt, prices);
    if (isModelDown(events)) return { language, ...outage(errors), ...account };
    if (fault) must.push(fault);
    const score = must.length > 0 ? 0 : should.length > 0 ? 1 : 2;
    return { language, score, problems: [...must, ...should], ...account };
  } finally {
    await scratch.close();
  }
}

export function outage(errors: readonly unknown[], who = "the model"): Pick<Play, "score" | "problems" | "unplayed"> {
  const error = errors.at(-1);
  const reason = (error instanceof Error ? error.message : JSON.stringify(error ?? null)).slice(0, 200);
  return { score: 0, problems: [`${who} gave no answer: ${reason}`], unplayed: true };
}

async function converse(variant: Variant, player: Player, chat: Conversation, scratch: ScratchShop): Promise<Faults> {
  const faults: Faults = { must: [], should: [] };
  function judge(expected: { must?: Checks; should?: Checks }, seen: Observed, where: string): void {
    for (const level of ["must", "should"] as const)
      faults[level].push(...problemsWith(expected[level] ?? {}, seen).map((problem) => where + problem));
  }

  let seen = await observe(chat, scratch);
  for (const [index, turn] of variant.turns.entries()) {
    if (turn.unless && problemsWith(turn.unless, seen).length === 0) continue;
    const start = seen.events.length;
    faults.must.push(...(await endTasks(turn.staff ?? {}, scratch)).map((problem) => `turn ${index + 1}: ${problem}`));
    player.beforeTurn?.(turn);
    await chat.send(turn.say, { attachments: turn.photo ? [{ id: `photo-${index}`, mediaType: "image/jpeg" }] : [] });
    seen = await observe(chat, scratch);
    const steppedIn = whyCodeSteppedIn(seen.events);
    if (steppedIn) return { must: [steppedIn], should: [] };
    judge(turn, { ...seen, events: seen.events.slice(start) }, `turn ${index + 1}: `);
  }
  judge(variant, seen, "");
  if (!didSomething(seen.events)) faults.must.push("the model neither answered nor used a tool");
  if (hasReplyInOtherLanguage(seen.events, variant.language))
    faults.should.push("the model did not answer in the customer's language");
  return faults;
}

/** Returns what could not be done, as when the model has not brought the task about. */
async function endTasks(choices: Partial<Record<string, string>>, { shop }: ScratchShop): Promise<string[]> {
  const problems: string[] = [];
  for (const [kind, choice] of Object.entries(choices)) {
    const { items } = await shop.tasks();
    const tasks = items.filter((task) => task.kind === kind && task.choices.some(({ id }) => id === choice));
    if (tasks.length === 0) problems.push(`staff have no task ${kind} to answer with ${choice}`);
    for (const { id } of tasks) await shop.completeTask(id, { staff: "Staff", choice });
  }
  return problems;
}

/** The customer may change language on the way, and the model may then follow. */
function hasReplyInOtherLanguage(events: Events, language: string): boolean {
  const languages = languagesAlong(events);
  return events.some((event, position) => {
    if (event.type !== "said" || event.by !== "model") return false;
    return [language, languages[position] ?? language].every((code) => isInOtherLanguage(event.text, code));
  });
}

async function observe(chat: Conversation, { shop, store }: ScratchShop): Promise<Observed> {
  const events: Events = await chat.events();
  const { state, proposal } = await chat.transcript();
  const currency = await store.data.currency();
  const ledger = await readAll(store.mirror, (shop) => shop.ledger());
  const tickets = await readAll(store.mirror, (shop) => shop.tickets());
  const proposals = events.flatMap((event) => (event.type === "committed" ? event.proposal : []));
  // A shop file may bring a ledger of its own. An entry's id starts with that of the proposal that booked it.
  const ours = proposals.flatMap((id) => ledger.filter((entry) => entry.id.startsWith(id)));
  return {
    events,
    state,
    proposal,
    booked: ours.map((entry) => entryAsWritten(entry, currency)),
    tickets: tickets.filter(({ conversationId }) => conversationId === chat.id),
    tasks: (await shop.tasks()).items
      .filter(({ conversationId }) => conversationId === chat.id)
      .map(({ kind }) => kind),
  };
}
