// A real conversation as a scenario: what the customer wrote, and what came of it as the thing to expect.
import { isDeepStrictEqual } from "node:util";
import type { Language } from "../../lang/language.ts";
import { Languages } from "../../lang/languages.ts";
import { GuichetError, type Json } from "../../runtime/index.ts";
import type { ShopData } from "../../shop/index.ts";
import { type Policy, parsePolicy } from "../../shop/policy.ts";
import { entryAsWritten } from "../checks.ts";
import { callsIn, type Events, languagesAlong, whyCodeSteppedIn } from "../journal.ts";
import { MAX_TURNS } from "../scenarios/schema.ts";
import { Aliases } from "./aliases.ts";
import { disguised, recordsBefore, type ShopRecords } from "./records.ts";

/** Their values are the shop's words or ours, even where a customer has the same name. */
const IMPERSONAL = new Set(["sku", "new_sku", "for", "call", "tool", "kind", "amount", "total", "country"]);

/** A turn needs words, and a file's name may be personal. */
const ONLY_A_FILE = "(a file)";

interface Saving {
  name: string;
  data: ShopData;
  policy: Policy;
  /** The folder of help pages, as seen from the scenario's file. */
  help: string | undefined;
  toShopFile(records: ShopRecords): object;
}

type Exchange = { say: string; events: Events[number][] };

export async function scenarioFrom(journal: Events, { name, data, policy, help, toShopFile }: Saving): Promise<object> {
  const [opened] = journal;
  const handOff = journal.findIndex(({ type }) => type === "handed_off");
  const end = journal.findIndex(({ type }, index) => handOff >= 0 && index > handOff && type === "message");
  const events = end < 0 ? journal : journal.slice(0, end);
  const first = events.findIndex((event) => event.type === "message");
  if (opened?.type !== "opened" || first < 0) throw new GuichetError("bad_input", "the customer wrote nothing in it");
  // Scenarios are played in the shipped languages, so English stands in for one that an extension added.
  const language = new Languages().get(languagesAlong(events)[first]);
  const exchanges = exchangesOf(events, language);
  if (exchanges.length > MAX_TURNS)
    throw new GuichetError("too_large", `it has ${exchanges.length} turns, and a scenario at most ${MAX_TURNS}`);

  const user = opened.user ?? events.find((event) => event.type === "signed_in")?.user ?? null;
  const { entries, ...real } = await recordsBefore(data, events, user);
  const aliases = new Aliases();
  const records = disguised(real, aliases);
  learnDetails(events, aliases);

  // Nobody approves anything on a scratch shop.
  const held = new Set(events.flatMap((event) => (event.type === "held" ? event.proposal : [])));
  const effects = events.flatMap((event) => (event.type === "committed" && !held.has(event.proposal) ? event : []));
  const booked = effects.flatMap(({ proposal, effect }) =>
    effect.tool === "change_customer_address"
      ? [{ kind: "customer_address" }]
      : entries.filter(({ id }) => id.startsWith(proposal)).map((entry) => entryAsWritten(entry, real.currency)),
  );
  const placed = entries.filter((entry) => entry.placed && effects.some(({ proposal }) => proposal === entry.id));
  for (const [index, { orderId }] of placed.sort((a, b) => a.at - b.at).entries())
    aliases.set(`${orderId}`, `G-${1001 + index}`);

  const isModelsOwnWork = whyCodeSteppedIn(events) === undefined;
  const hasTicket = effects.some(({ effect }) => effect.tool === "transfer_to_human");
  // A hand-off made by code means that something failed, so the scenario should not expect one.
  const ticket = hasTicket && isModelsOwnWork ? {} : undefined;
  const scrub = (value: unknown) => scrubbed(JSON.parse(JSON.stringify(value)), aliases);
  return {
    name,
    about: "Saved from a real conversation",
    language: language.code,
    customer: records.customers[0]?.id,
    date: new Date(opened.at).toISOString(),
    turns: scrub(exchanges.map((exchange) => turnOf(exchange, isModelsOwnWork))),
    must: scrub({
      booked,
      ticket,
      state: held.size > 0 && !hasTicket && endsHeld(events) ? "awaiting_approval" : undefined,
    }),
    help,
    policy: changedFrom(parsePolicy({}), policy),
    shop: withoutEmpties(toShopFile(records)),
  };
}

function endsHeld(events: Events): boolean {
  return !events.slice(events.findLastIndex(({ type }) => type === "held")).some(({ type }) => type === "proposed");
}

/** A press on a recap's button becomes a typed yes or no. */
function exchangesOf(events: Events, { words }: Language): Exchange[] {
  const exchanges: Exchange[] = [];
  let current: Exchange | undefined;
  for (const event of events) {
    const isYes = event.type === "granted" && event.grant.by === "user";
    const isNo = event.type === "closed" && event.why === "declined";
    const isPress = !current && (isYes || isNo);
    if (event.type === "message" || isPress) {
      const [answer = ""] = isYes ? words.yes : words.no;
      current = { say: event.type === "message" ? event.text.trim() || ONLY_A_FILE : answer, events: [] };
      exchanges.push(current);
    }
    current?.events.push(event);
    if (event.type === "turn_ended") current = undefined;
  }
  return exchanges;
}

function turnOf({ say, events }: Exchange, isModelsOwnWork: boolean): object {
  const files = events.flatMap((event) => (event.type === "message" ? (event.attachments ?? []) : []));
  const photo = files.some(({ mediaType }) => mediaType.startsWith("image/")) || undefined;
  const proposal = events.flatMap((it) => (it.type === "proposed" && it.asks === "user" ? it.proposal : [])).at(-1);
  const reads = new Set(callsIn(events).flatMap(({ tool, outcome }) => (outcome.status === "ok" ? tool : [])));
  const expectedCalls = reads.size > 0 ? { calls: [...reads].map((tool) => ({ tool })) } : undefined;
  const script = events.flatMap((event): object[] => {
    if (event.type === "said" && event.by === "model") return [{ say: event.text }];
    const isAsked = event.type === "called" && !["queued", "not_started"].includes(event.outcome.status);
    return isAsked && event.resumes === undefined ? [{ call: event.tool, with: event.args }] : [];
  });
  return {
    say,
    photo,
    should: proposal ? { recap: { tool: proposal.tool, total: proposal.total } } : expectedCalls,
    script: isModelsOwnWork && script.length > 0 ? script : undefined,
  };
}

/** The addresses that tools were given or gave, which the records may no longer have. */
function learnDetails(events: Events, aliases: Aliases): void {
  JSON.stringify(callsIn(events), (_key, value) => {
    const part = (key: string) => (typeof value[key] === "string" ? value[key] : "");
    if (typeof value?.line1 === "string") {
      const lines = { line1: part("line1"), line2: part("line2"), city: part("city"), region: part("region") };
      aliases.address({ ...lines, postalCode: part("postal_code"), country: "" });
    }
    return value;
  });
}

function scrubbed(value: Json, aliases: Aliases): Json {
  if (typeof value === "string") return aliases.scrub(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => scrubbed(item, aliases));
  const entries = Object.entries(value);
  return Object.fromEntries(
    entries.map(([key, item = null]) => [key, IMPERSONAL.has(key) ? item : scrubbed(item, aliases)]),
  );
}

function changedFrom(usual: unknown, given: unknown): unknown {
  if (isDeepStrictEqual(usual, given)) return undefined;
  if (typeof given !== "object" || given === null || Array.isArray(given)) return given;
  return Object.fromEntries(
    Object.entries(given).map(([key, it]) => [key, changedFrom(Reflect.get(Object(usual), key), it)]),
  );
}

/** A null stock means that it is not counted, so it stays. */
function withoutEmpties(file: object): unknown {
  const isEmpty = (value: unknown) => ["null", '""', "[]", "{}"].includes(JSON.stringify(value));
  return JSON.parse(JSON.stringify(file, (key, value) => (key !== "stock" && isEmpty(value) ? undefined : value)));
}
