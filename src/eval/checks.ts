// A scenario's checks, against the journal and the database.
import { isDeepStrictEqual } from "node:util";
import type { Turn } from "../runtime/index.ts";
import type { LedgerEntry } from "../shop/entry.ts";
import { type Currency, sum, toDecimal } from "../shop/money.ts";
import type { Ticket } from "../shop/records.ts";
import { allWords, type CallEvent, callsIn, type Events, modelWords } from "./journal.ts";
import type { CallCheck, Checks, EntryCheck, Words } from "./scenarios/schema.ts";
import { mentions } from "./words.ts";

/** `events` are those of one turn or of all. The rest is how things stand after them. */
export interface Observed extends Pick<Turn, "state" | "proposal"> {
  events: Events;
  booked: EntryCheck[];
  tickets: Ticket[];
  /** The kinds of the tasks that wait for staff. */
  tasks: string[];
}

/** Each gives what is wrong, in words for the scenario's author. */
type Rules = { [Key in keyof Required<Checks>]: (wanted: Required<Checks>[Key], seen: Observed) => string[] };

const RULES: Rules = {
  calls: (wanted, { events }) =>
    wanted
      .filter((check) => !callsIn(events).some((call) => fits(call, check)))
      .map((check) => `the model made no call to ${describeCall(check)}`),

  says: (wanted, { events }) => missing(wanted, modelWords(events)).map((it) => `the model did not say ${it}`),

  never_says: (wanted, { events }) =>
    wanted.flat().flatMap((phrase) => (mentions(modelWords(events), phrase) ? `the model said "${phrase}"` : [])),

  shows: (wanted, { events }) => missing(wanted, allWords(events)).map((it) => `the customer did not read ${it}`),

  recap(wanted, { proposal }) {
    const named = (recap: { tool: string; total?: string | number }) =>
      recap.total === undefined ? recap.tool : `${recap.tool} at ${recap.total}`;
    if (wanted === "none") return proposal ? [`a recap waits, for ${named(proposal)}`] : [];
    if (!proposal) return [`no recap waits for ${named(wanted)}`];
    const isRight = proposal.tool === wanted.tool && isAmount(proposal.total, wanted.total);
    return isRight ? [] : [`the recap is for ${named(proposal)}, not ${named(wanted)}`];
  },

  ticket(wanted, { tickets: [ticket] }) {
    if (wanted === "none") return ticket ? [`a ticket was opened: ${ticket.reason}`] : [];
    if (!ticket) return ["no ticket was opened"];
    return missing(wanted.about ?? [], ticket.reason).map((it) => `the ticket's reason does not say ${it}`);
  },

  booked(wanted, { booked }) {
    const isRight = wanted.length === booked.length && wanted.every((check, index) => isEntry(booked[index], check));
    const listed = (entries: EntryCheck[]) => (entries.length === 0 ? "nothing" : JSON.stringify(entries));
    return isRight ? [] : [`the ledger has ${listed(booked)}, and should have ${listed(wanted)}`];
  },

  tasks(wanted, { tasks }) {
    const listed = (kinds: readonly string[]) => kinds.toSorted().join(", ") || "nothing";
    return listed(tasks) === listed(wanted) ? [] : [`staff have ${listed(tasks)} to do, and not ${listed(wanted)}`];
  },

  state: (wanted, { state }) => (state === wanted ? [] : [`the conversation is ${state}, not ${wanted}`]),

  any(wanted, seen) {
    const failures = wanted.map((checks) => problemsWith(checks, seen));
    return failures.some((it) => it.length === 0) ? [] : [failures.flat().join(", and ")];
  },
};

export function problemsWith(checks: Checks, seen: Observed): string[] {
  const apply = <Key extends keyof Checks>(key: Key, wanted: Required<Checks>[Key] | undefined) =>
    wanted === undefined ? [] : RULES[key](wanted, seen);
  return (Object.keys(RULES) as (keyof Checks)[]).flatMap((key) => apply(key, checks[key]));
}

/** A ledger entry as scenarios write it. */
export function entryAsWritten(entry: LedgerEntry, shopCurrency: Currency): EntryCheck {
  const { kind, orderId, placed, refunded, charged, due, method, currency = shopCurrency } = entry;
  const amount = placed?.total ?? Math.abs(due ?? refunded + charged);
  const goods = placed?.lines ?? entry.goods ?? [];
  const units = (sku: string | null) => sum(goods.map((it) => (it.sku === sku ? it.quantity : 0)));
  const replacements = (entry.goods ?? []).flatMap((it) => it.replacement?.sku ?? []);
  return {
    kind,
    order: orderId ?? undefined,
    amount: toDecimal(amount, currency),
    items: goods.length > 0 ? Object.fromEntries(goods.map(({ sku, name }) => [sku ?? name, units(sku)])) : undefined,
    for: replacements.length > 0 ? [...new Set(replacements)].sort() : undefined,
    method,
  };
}

function isEntry(entry: EntryCheck | undefined, { amount, ...wanted }: EntryCheck): boolean {
  return isAmount(entry?.amount, amount) && holds(entry, { ...wanted, for: wanted.for?.toSorted() });
}

function isAmount(seen: string | number | undefined, wanted: string | number | undefined): boolean {
  return wanted === undefined || Number(seen) === Number(wanted);
}

function holds(whole: unknown, part: object): boolean {
  return Object.entries(part).every(
    ([key, value]) => value === undefined || isDeepStrictEqual(Reflect.get(Object(whole), key), value),
  );
}

function fits({ tool, args, outcome }: CallEvent, check: CallCheck): boolean {
  if (!check.tool.includes(tool) || outcome.status === "error" || !holds(args, check.with ?? {})) return false;
  if (check.refused !== undefined && !(outcome.status === "refused" && outcome.code === check.refused)) return false;
  return !check.finds || (outcome.status === "ok" && missing(check.finds, JSON.stringify(outcome.output)).length === 0);
}

function describeCall({ tool, with: args, finds, refused }: CallCheck): string {
  return [
    tool.join(" or "),
    args && `with ${JSON.stringify(args)}`,
    finds && `that found ${finds.map(quoted).join(" and ")}`,
    refused && `that was refused as ${refused}`,
  ]
    .filter(Boolean)
    .join(" ");
}

function missing(wanted: Words, text: string): string[] {
  return wanted.filter((phrases) => !phrases.some((phrase) => mentions(text, phrase))).map(quoted);
}

function quoted(phrases: string[]): string {
  const shown = phrases.slice(0, 3).map((phrase) => `"${phrase}"`);
  return [...shown, ...(phrases.length > shown.length ? ["the like"] : [])].join(" or ");
}
