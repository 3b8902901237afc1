// What the journal shows to have happened, in the terms in which a reply may claim it.
import type { ClaimKind } from "../../lang/claims.ts";
import { fold } from "../../lang/words.ts";
import type { EventOf, JournalEvent, Proposal } from "../journal/events.ts";
import { thousandths } from "./amounts.ts";
import { claimsIn } from "./claims.ts";
import { type Evidence, fieldsOf } from "./evidence.ts";
import { grammarOf } from "./grammar.ts";
import { idKey, idKeysOf } from "./ids.ts";
import { amountsOf } from "./money.ts";
import type { Fact } from "./options.ts";

export interface Happening {
  /** Undefined for the effect of an action that does not say what it `does`. */
  kind: ClaimKind | undefined;
  ids: string[];
  amounts: number[];
  /**
   * A `recent` effect is the last of its kind that anyone asked for. A `requested` one is not decided yet, an
   * `approved` one is decided and not done, and a `promised` one is to follow from another. A read shows what is `earlier`.
   */
  when: "recent" | "earlier" | "requested" | "approved" | "promised";
  /** For what a read shows: the position of the message that it was made for. */
  readFor?: number;
}

export function happeningsOf(evidence: Evidence): Happening[] {
  const all: Happening[] = [];
  const standings = new Map(evidence.events.filter(movesProposal).map((event) => [event.proposal, event]));
  const recent = new Map<Happening["kind"], Happening[]>();
  let lastMessage = 0;

  function add(happenings: Happening[]): void {
    for (const happening of happenings) {
      all.push(happening);
      if (happening.when === "recent") recent.set(happening.kind, [...(recent.get(happening.kind) ?? []), happening]);
    }
  }
  function supersede(kind: Happening["kind"]): void {
    for (const happening of recent.get(kind) ?? []) happening.when = "earlier";
    recent.delete(kind);
  }

  for (const [position, event] of evidence.events.entries()) {
    if (event.type === "message") lastMessage = position;
    if (event.type === "called") {
      if (event.does && "code" in event.outcome) supersede(event.does);
      add(shownBy(event, lastMessage));
    }
    // What comes of an effect later is known only from what code or staff have said.
    if (event.type === "said" && (event.notice || event.by === "staff"))
      add(event.facts?.map((fact) => happeningOf(fact, "recent")) ?? toldIn(event.text, evidence));
    if (event.type === "proposed") {
      supersede(event.proposal.does);
      add(effectsOf(event.proposal, standings.get(event.proposal.id), evidence));
    }
  }
  return all;
}

type Standing = EventOf<"held" | "started" | "unknown" | "committed" | "closed">;

function movesProposal(event: JournalEvent): event is Standing {
  return ["held", "started", "unknown", "committed", "closed"].includes(event.type);
}

function shownBy({ facts = [], outcome }: EventOf<"called">, readFor: number): Happening[] {
  // A result about one order may have other names for it, such as its tracking number.
  const isAboutOne = new Set(facts.map(({ subject }) => subject)).size === 1;
  const aliases = isAboutOne && outcome.status === "ok" ? idKeysOf(outcome.output) : [];
  return facts.map((fact) => ({ ...happeningOf(fact, "earlier", aliases), readFor }));
}

function happeningOf(fact: Fact, whenDone: Happening["when"], aliases: string[] = []): Happening {
  const { claim: kind, subject, amount, stage } = fact;
  return {
    kind,
    ids: [idKey(subject), ...aliases],
    amounts: amount ? [thousandths(amount)] : [],
    when: stage ?? whenDone,
  };
}

function toldIn(text: string, evidence: Evidence): Happening[] {
  return evidence.sentencesOf(text).flatMap((sentence) =>
    claimsIn(sentence).flatMap(({ kinds, clause, lead }) => {
      const when = grammarOf(clause.words).tenses.promise.test(lead) ? "promised" : "recent";
      return kinds.map(
        (kind): Happening => ({
          kind,
          ids: idKeysOf(sentence.text),
          amounts: amountsOf(sentence.text, evidence),
          when,
        }),
      );
    }),
  );
}

function effectsOf({ does, total, recap }: Proposal, standing: Standing | undefined, evidence: Evidence): Happening[] {
  if (standing?.type !== "committed" && standing?.type !== "held") return [];
  const effect = standing.type === "committed" ? standing.effect : undefined;
  const told = [recap, effect?.receipt, effect?.output];
  const totals = total === undefined ? [] : [thousandths(total)];
  // An order is also told by its lines, but a refund only by its sum.
  const amounts = totals.length > 0 && does === "refund" ? totals : [...totals, ...amountsOf(told, evidence)];
  // A refund that is booked needs nobody's leave any more, whereas a parcel may still get away.
  const whileUnsettled = effect && does === "refund" ? "approved" : "requested";
  const when = effect && !effect.pending ? "recent" : whileUnsettled;
  const done: Happening = { kind: does, ids: idKeysOf(told), amounts, when };

  // A cancellation's total goes back with it, and a return's once the goods arrive.
  if (!effect || !(Number(total) > 0) || (does !== "cancellation" && does !== "return")) return [done];
  if (does === "return") return [done, { ...done, kind: "refund", when: "promised" }];
  return [done, { ...done, kind: "refund", when: effect.pending ? "approved" : "recent" }];
}

/** The texts that a change was to set, such as a street, if no change has taken effect and no record has them. Folded. */
export function valuesNeverSet({ events, sources }: Evidence): string[] {
  const proposed = events.flatMap((event) =>
    event.type === "proposed" && event.proposal.does === "change" ? [event.proposal] : [],
  );
  const committed = new Set(events.flatMap((event) => (event.type === "committed" ? event.proposal : [])));
  if (proposed.some(({ id }) => committed.has(id))) return [];
  const refused = events.flatMap((event) => (event.type === "called" && event.does === "change" ? [event] : []));
  const asked = textsIn([...proposed, ...refused].map(({ args }) => args)).filter((text) => /\p{L}{4}/u.test(text));
  const onRecord = new Set(
    asked.length > 0 ? textsIn(sources.filter(({ from }) => from === "result").map(({ value }) => value)) : [],
  );
  return asked.filter((text) => !onRecord.has(text));
}

function textsIn(value: unknown): string[] {
  return fieldsOf(value).flatMap((field) => (typeof field.value === "string" ? fold(field.value) : []));
}
